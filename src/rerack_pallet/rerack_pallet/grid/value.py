"""The learned value of a position: the volume that will still be packed from it."""

import functools
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import numpy as np

from rerack_core.network import Network
from rerack_pallet.arrays import Floats, Integers
from rerack_pallet.grid import features

CHUNK = 256  # positions at a time, so that their features stay in the cache
UNIT = 100  # cells


@dataclass(frozen=True)
class Value:
    """The network predicts, in UNITs, how much of the free volume will be lost."""

    network: Network
    supported: bool  # whether its features count only the places where a box may stand
    buffered: bool  # whether they describe the boxes that wait

    @property
    def inputs(self) -> int:
        return features.WITH_BUFFER if self.buffered else features.OF_MAP

    @property
    def breadth(self) -> int:
        """How many moves of a box it ranks. Among many more than in training, it errs."""
        return 6 if self.buffered else 12

    def describe(self, maps: Integers, boxes: Integers, slots: int, moves: Integers) -> Floats:
        """A row of features for the position after each move."""
        rows = np.empty((len(moves), self.inputs), np.float32)
        features.describe(maps, moves, self.supported, rows)
        if self.buffered:
            features.describe_held(boxes, slots, moves, rows)
        return rows

    def __call__(self, maps: Integers, boxes: Integers, slots: int, moves: Integers) -> Floats:
        values = np.empty(len(moves), np.float32)
        for first in range(0, len(moves), CHUNK):
            rows = self.describe(maps, boxes, slots, moves[first : first + CHUNK])
            values[first : first + CHUNK] = free_volume(rows) - UNIT * self.network(rows)[:, 0]
        return values


def one_thread() -> AbstractContextManager[Any]:
    """On products this small, BLAS's threads cost up to 15 times the time on a busy machine."""
    return _thread_pools().limit(limits=1)


@functools.cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def free_volume(rows: Floats) -> Floats:
    """In cells, from each row of features."""
    return rows[:, features.FREE : features.RIM].sum(axis=1)
