# What counts as a dumbbell's colour, once the frame's colour cast is taken out.
version: 1
# From and to, in degrees (twice OpenCV's hue). A range may run through 360. Leave a colour out
# to ignore it. The gaps between ranges are where the answer is "unknown".
hues:
  red: [346, 16]
  yellow: [42, 76]
  green: [90, 150]
  cyan: [162, 198]
  blue: [212, 266]
  magenta: [282, 311]
  pink: [315, 341]
# Fractions of 1. A dumbbell must reach `saturation`; its blurred rim, `rim_saturation`.
saturation: 0.6
rim_saturation: 0.35
# Strongest channel less weakest, of full scale. It keeps out the noise in black ink.
chroma: 0.06
