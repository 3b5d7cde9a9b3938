# The course's props, in metres. Copy this file, measure yours, and launch with props:=FILE.
version: 1
cube_m: 0.127             # a dumbbell is two cubes joined by an upright handle
handle_length_m: 0.127
handle_diameter_m: 0.0508
block_m: 0.8
digit_height_m: 0.355
spot_m: 0.7               # from a block's centre to where its dumbbell goes
