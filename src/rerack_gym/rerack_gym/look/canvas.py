"""Draws a floor from above, with a bar for the belief in each target beside it."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from rerack_core.body import Image
from rerack_core.geometry import Pose

Color = tuple[int, ...]

FLOOR_PX, PANEL_PX = 512, 192
INK, PAPER, GREY, CONE = (40, 40, 40), (250, 250, 250), (150, 150, 150), (255, 240, 180)
UNSEEN, KNOWN, ROBOT = (215, 70, 50), (40, 150, 90), (40, 90, 200)


class Canvas:
    """Shows the square from `low` to `high` on both axes, with y up."""

    def __init__(self, low: float, high: float) -> None:
        self.image: Image = np.full((FLOOR_PX, FLOOR_PX + PANEL_PX, 3), PAPER, np.uint8)
        self._low, self._scale = low, FLOOR_PX / (high - low)

    def cone(self, robot: Pose, slope: float, near: float, far: float) -> None:
        angles = np.linspace(-1, 1, 16) * math.atan(slope)
        arc = np.c_[np.cos(angles), np.sin(angles)]
        outline = [self._px(p) for p in robot.to_parent(np.vstack([near * arc, far * arc[::-1]]))]
        cv2.fillPoly(self.image, [np.array(outline)], CONE, cv2.LINE_AA)

    def disc(self, pose: Pose, radius: float, color: Color, name: str = "") -> None:
        """A tick shows the yaw, unless it is NaN."""
        centre = self._px(pose.xy)
        if not math.isnan(pose.yaw):
            tip = self._px(pose.to_parent((radius + 7 / self._scale, 0)))
            cv2.line(self.image, centre, tip, INK, 2, cv2.LINE_AA)
        cv2.circle(self.image, centre, round(radius * self._scale), color, -1, cv2.LINE_AA)
        self._text(name, centre[0] - 4 * len(name), centre[1] + 4, PAPER)

    def finish(self, title: str, beliefs: Sequence[float], steps_left: int) -> Image:
        self.image[:, FLOOR_PX:] = 235
        self._text(f"{steps_left} steps left", FLOOR_PX + 10, 22, INK)
        self._text(title, FLOOR_PX + 10, 44, INK)
        for i, belief in enumerate(beliefs):
            x, y = FLOOR_PX + 34, 58 + 22 * i
            self._text(str(i + 1), FLOOR_PX + 10, y + 12, INK)
            self.image[y : y + 14, x : x + 110] = PAPER
            self.image[y : y + 14, x : x + max(0, round(110 * belief))] = color_of(belief)
            self._text(f"{belief:.2f}", x + 116, y + 12, INK)
        return self.image

    def _px(self, point: Any) -> tuple[int, int]:
        x, y = (point - self._low) * self._scale
        return round(x), FLOOR_PX - round(y)

    def _text(self, text: str, x: int, y: int, color: Color) -> None:
        cv2.putText(self.image, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.42, color, 1, cv2.LINE_AA)


def color_of(belief: float) -> Color:
    """The colour that a picture shows a belief in."""
    return tuple(round(a + belief * (b - a)) for a, b in zip(UNSEEN, KNOWN, strict=True))
