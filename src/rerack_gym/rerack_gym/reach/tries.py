"""Keeps exploration from repeating itself, by remembering frames that it has seen exactly."""

from collections import defaultdict
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Image
from rerack_gym.reach.rules import REWARDS
from rerack_skills.reach.actions import ACTIONS, MOST_FRAMES

BEST_REWARD = max(REWARDS.values())


class Tries:
    """`by_motion` counts a move anew where its frame is reached from another frame."""

    def __init__(self, by_motion: bool) -> None:
        self.failed: dict[str, list[int]] = {}  # by frame, the moves that ended an episode badly
        self._made: dict[str, NDArray[np.int64]] = defaultdict(lambda: np.zeros(ACTIONS, np.int64))
        self._by_motion, self._frame, self._place = by_motion, "", ""

    def start_episode(self) -> None:
        self._frame = ""
        self._made.clear()

    def worth_trying(self, frame: Image) -> NDArray[np.intp]:
        """The actions that have not failed from this frame, and are least tried in this episode."""
        before, self._frame = self._frame, blake2b(frame.tobytes(), digest_size=8).hexdigest()
        self._place = before + self._frame if self._by_motion else self._frame
        wear = self._made[self._place].copy()
        wear[self.failed.get(self._frame, [])] += MOST_FRAMES
        return np.flatnonzero(wear == wear.min())

    def note(self, action: int, reward: float, terminated: bool) -> None:
        """The move made from the frame last asked about."""
        self._made[self._place][action] += 1
        if terminated and reward < BEST_REWARD:
            self.failed[self._frame] = sorted({action, *self.failed.get(self._frame, [])})
