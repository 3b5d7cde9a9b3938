"""The rewards and endings of an episode, which are the same for both arms."""

import enum

import numpy as np

from rerack_core.geometry import Array
from rerack_skills.reach.actions import MOST_FRAMES

FLOOR_CLEARANCE_M = 0.05
NEWEST_WEIGHT = 0.7  # in the smoothed approach, which pays 1 for each metre


class Ending(enum.Enum):
    """How an episode ends."""

    WIN = "win"
    WRONG_PART = "wrong part"
    FLOOR = "floor"
    TIMEOUT = "timeout"


REWARDS = {Ending.WIN: 0.2, Ending.WRONG_PART: 0.1, Ending.FLOOR: -0.1, Ending.TIMEOUT: -0.1}


def box_gap(a: Array, b: Array) -> float:
    """The distance between two boxes, each given as its lowest and its highest corner."""
    gaps = np.maximum(0, np.maximum(a[0] - b[1], b[0] - a[1]))
    return float(np.sqrt(gaps @ gaps))


class Score:
    """Pays for the frames of one episode."""

    def __init__(self, gap_m: float) -> None:
        self._gap_m, self._approach_m, self._frames = gap_m, 0.0, 0

    def pay(self, gap_m: float, ending: Ending | None) -> tuple[float, Ending | None]:
        """The reward for a move, and its ending, which is a timeout on the last frame."""
        self._frames += 1
        if ending is None and self._frames >= MOST_FRAMES:
            ending = Ending.TIMEOUT
        self._approach_m += NEWEST_WEIGHT * (self._gap_m - gap_m - self._approach_m)
        self._gap_m = gap_m
        return REWARDS[ending] if ending else self._approach_m, ending
