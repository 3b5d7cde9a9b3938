"""Picks one dumbbell out of the robot's frames: for the policy, and to see it move."""

import cv2
import numpy as np

from rerack_core.body import Box, Image
from rerack_skills.reach.variant import ROBOT

HUES, HUE_TOLERANCE = 180, 6  # in OpenCV's units of two degrees
VIVID = (0, 128, 20), (255, 255, 255)  # the lowest and highest hue, saturation and value
PAINT = (255, 140, 0)  # the colour that the policy has learned to touch

# An edge must shift by a square's width, along this share of the frame's area.
SQUARE = np.ones((3, 3), np.uint8)
MOVED_SHARE = 0.0004


def hue_in(image: Image, box: Box) -> int:
    """The commonest in a detection's box, so that the detector's calibration counts here too."""
    part = image[box.y : box.y + box.height, box.x : box.x + box.width]
    hsv = cv2.cvtColor(part, cv2.COLOR_RGB2HSV)
    return int(np.bincount(hsv[..., 0][cv2.inRange(hsv, *VIVID) > 0], minlength=1).argmax())


def spotlight(image: Image, hue: int) -> Image:
    """The policy's frame: small and grey, with one hue painted over. So it serves every colour."""
    small = cv2.resize(image, ROBOT.frame_shape[::-1], interpolation=cv2.INTER_AREA)
    frame = cv2.cvtColor(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    frame[_mask_of(small, hue) > 0] = PAINT
    return frame


class Watch:
    """Stands in for a touch sensor. Its first frame must show the dumbbell and no hand."""

    def __init__(self, first: Image, hue: int) -> None:
        self._hue = hue
        self._before = self._outline(first)

    def has_moved(self, image: Image, row_below_hand: int) -> bool:
        """Whether the dumbbell's outline has shifted since the first frame."""
        now = self._outline(image)
        changed = now ^ self._before
        # The hand can hide some of the dumbbell, but never add to it.
        changed[:row_below_hand] &= now[:row_below_hand]
        solid = cv2.morphologyEx(changed, cv2.MORPH_OPEN, SQUARE)
        return cv2.countNonZero(solid) > MOVED_SHARE * solid.size

    def _outline(self, image: Image) -> Image:
        # In dim light, the noise in single pixels would riddle the mask.
        return _mask_of(cv2.blur(image, (5, 5)), self._hue)


def _mask_of(image: Image, hue: int) -> Image:
    hsv = cv2.cvtColor(image, cv2.COLOR_RGB2HSV)
    is_near = abs((np.arange(256) - hue + HUES // 2) % HUES - HUES // 2) <= HUE_TOLERANCE
    return cv2.inRange(hsv, *VIVID) & cv2.LUT(hsv[..., 0], 255 * is_near.astype(np.uint8))
