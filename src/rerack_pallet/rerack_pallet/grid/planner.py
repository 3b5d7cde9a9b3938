"""Plans with a learned value while a stack is the benchmarks' bin, at any scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from rerack_pallet import statics
from rerack_pallet.arrays import Floats
from rerack_pallet.grid import moves
from rerack_pallet.grid.bins import LIMIT, Bins
from rerack_pallet.grid.search import best_move
from rerack_pallet.grid.value import Value, one_thread
from rerack_pallet.packing import Move
from rerack_pallet.rules import LONGEST_SIDE, TURNS
from rerack_pallet.stack import Item, Stack

LENGTHS = [*range(statics.WEIGHT), statics.MOMENT_X, statics.MOMENT_Y]
MOST_AHEAD = 40


def is_on_grid(stack: Stack, hand: Sequence[Item]) -> bool:
    """Whether the pallet is a cube, and all sizes are whole tenths of its side."""
    cell = stack.room.length / moves.SIDE
    if len(set(stack.room)) > 1 or not cell or cell % 1:
        return False
    return all(_suits(item, cell) for item in hand) and not (stack.rows[:, :6] % cell).any()


@dataclass(frozen=True)
class GridPlanner:
    """Call it only where `is_on_grid`."""

    value: Value
    effort: int

    def __call__(self, stack: Stack, hand: Sequence[Item], ahead: Sequence[Item]) -> Move | None:
        cell = stack.room.length / moves.SIDE
        ahead = list(takewhile(lambda item: _suits(item, cell), ahead[:MOST_AHEAD]))
        boxes = np.array([(*item.size, *item[1:]) for item in (*hand, *ahead)])
        boxes[:, :3] /= cell
        bins = _bins(stack, cell, boxes)
        with one_thread():
            found = best_move(self.value, bins, boxes[: len(hand)], boxes[len(hand) :], self.effort)
        if found is None:
            return None
        slot, move = found
        place = move[moves.X :] * cell
        turned = [[hand[slot].size[side] for side in turn] for turn in TURNS]
        return Move(slot, np.append(place, turned.index(place[3:].tolist())))


def _suits(item: Item, cell: float) -> bool:
    return all(side % cell == 0 and side <= LONGEST_SIDE * cell for side in item.size)


def _bins(stack: Stack, cell: float, boxes: Floats) -> Bins:
    bins = Bins.empty(1, stack.rule)
    heights = bins.maps[0, moves.ORIGIN :][: moves.SIDE * moves.STRIDE].reshape(moves.SIDE, -1)
    for x0, y0, x1, y1, level in (stack.surface / cell).astype(int).tolist():
        heights[x0:x1, y0:y1] = level
    bins.counts[0] = len(stack.rows)
    if stack.rule or np.isfinite([*stack.rows[:, statics.LIMIT], *boxes[:, LIMIT]]).any():
        bins.stacks = np.concatenate([stack.rows, np.zeros((1, statics.COLUMNS))])[None]
        bins.stacks[..., LENGTHS] /= cell
    return bins
