"""Boils a frame down to a few numbers. It knows of no arm or prop, and learns nothing.

Nearly all of a frame is still background, and a prop may cover six pixels. So a frame becomes three
maps: how colourful each pixel is, and how much lighter or darker than in the episode's first frame.
"""

import cv2
import numpy as np

from rerack_core.body import Image
from rerack_core.network import Floats

FULL_CHANGE = 16  # grey levels
GRID = 8  # cells along each side of the coarse maps
MOMENTS = 6  # of each map; see _moments
SIZE = 6 * MOMENTS + 2 * GRID**2


class Features:
    """Make one for each episode, from its first frame. Call it on every frame, that one too."""

    def __init__(self, first: Image) -> None:
        self._rows, self._columns = (_basis(length) for length in first.shape[:2])
        self._background = cv2.cvtColor(first, cv2.COLOR_RGB2GRAY).astype(np.float32)
        # What was colourful at the start may be hidden later.
        self._first, _ = self._measure(first)
        self._last = self._first

    def __call__(self, frame: Image) -> Floats:
        moments, grids = self._measure(frame)
        motion, self._last = (moments - self._last)[1:], moments
        return np.concatenate([self._first[0], moments, motion, grids], axis=None)

    def _measure(self, frame: Image) -> tuple[Floats, Floats]:
        red, green, blue = cv2.split(frame)
        chroma = cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue)
        change = (cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) - self._background) / FULL_CHANGE
        maps = np.array([chroma / np.float32(255), change, -change]).clip(0, 1)
        sums = self._rows.T @ maps @ self._columns
        moments = np.array([_moments(*powers) for powers in sums[:, :3, :3].tolist()], np.float32)
        return moments, sums[1:, 3:, 3:]


def _basis(length: int) -> Floats:
    """For each pixel of an axis, its position to the powers 0 to 2, and its share in each cell."""
    positions = ((np.arange(length) + 0.5) * 2 / length - 1)[:, None]
    shares = np.maximum(0, 1 - abs(positions - np.linspace(-1, 1, GRID)) * (GRID - 1) / 2)
    return (np.hstack([positions ** np.arange(3), shares * GRID]) / length).astype(np.float32)


def _moments(plain: list[float], by_y: list[float], by_y2: list[float]) -> tuple[float, ...]:
    """A map's size, its centre, its spread along each axis, and its slant."""
    mass = plain[0] + 1e-9
    x, y = plain[1] / mass, by_y[0] / mass
    spreads = abs(plain[2] / mass - x * x) ** 0.5, abs(by_y2[0] / mass - y * y) ** 0.5
    return 4 * mass**0.5, x, y, *spreads, 4 * (by_y[1] / mass - x * y)
