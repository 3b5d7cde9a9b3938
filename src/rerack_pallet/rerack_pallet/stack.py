"""The boxes on one pallet.

Lengths here are whole numbers of ticks, so that sums are exact and equal tops are equal. A tick is
the power of ten that gives the pallet's longest side ten digits. Boxes are rounded up to ticks,
and the pallet down.
"""

import copy
import functools
import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rerack_core.compiling import compiled
from rerack_pallet import statics, surface
from rerack_pallet.arrays import Floats, Integers
from rerack_pallet.rules import STABILITIES, TURNS, Box, Placement, Size, Stability
from rerack_pallet.surface import LEVEL, TURN

USUAL_STARTS = 48  # along each axis, taken from the lowest facets
MOST_STARTS = 192


class Item(NamedTuple):
    """A box in a stack's ticks."""

    size: Size
    turns: int
    weight: float
    load_limit: float


@functools.lru_cache(maxsize=4096)
def _ticks(length: float, digits: int, rounding: str) -> float:
    # 15 figures leave out the noise of binary fractions: 0.1 + 0.2 is 0.3.
    return float(Decimal(f"{length:.15g}").scaleb(digits).to_integral_value(rounding))


class Stack:
    """The boxes on one pallet, and where another may go."""

    def __init__(self, pallet: Size, stability: Stability) -> None:
        self._digits = 9 - math.floor(math.log10(max(pallet)))
        self.room = Size(*(_ticks(side, self._digits, ROUND_FLOOR) for side in pallet))
        self.unit = 10.0**self._digits  # in ticks
        self.rule = STABILITIES.index(stability)
        self.items: list[Item] = []
        self.surface = np.array([[0, 0, self.room.length, self.room.width, 0]], float)
        self._rows = np.zeros((8, statics.COLUMNS))
        # A pallet such as the benchmarks' is a grid, and its every cell is a place to try.
        self._is_grid = all(side == int(side) for side in pallet) and 4 <= max(pallet[:2]) <= 128

    @property
    def rows(self) -> Floats:
        """In the form of `statics`."""
        return self._rows[: len(self.items)]

    def copy(self) -> "Stack":
        other = copy.copy(self)
        other.items, other._rows = self.items.copy(), self._rows.copy()
        return other

    def item(self, box: Box, turns: int) -> Item:
        size = Size(*(_ticks(side, self._digits, ROUND_CEILING) for side in box.size))
        return Item(size, turns, float(box.mass), float(box.load_limit))

    def placement(self, box: Box, place: Floats) -> Placement:
        """In the pallet's unit."""
        x, y, z = (float(Decimal(ticks).scaleb(-self._digits)) for ticks in place[:3])
        return Placement(x, y, z, *box.turned(int(place[TURN])))

    def places(self, item: Item, thorough: bool = False) -> Floats:
        """Places that are flush with a wall or an edge. `standing` has the last word on them.

        `thorough` tries more edges of a crowded surface, and every cell of a grid.
        """
        found, tried = [], set()
        for turn in range(item.turns):
            if (size := tuple(item.size[side] for side in TURNS[turn])) not in tried:
                tried.add(size)
                xs, ys = (self._starts(axis, size[axis], thorough) for axis in (0, 1))
                found.append(self._survey(xs, ys, item, turn))
        return np.concatenate(found)

    def grid_places(self, item: Item) -> Floats:
        """The places at whole numbers of the pallet's unit, in every turn, equal or not."""
        found = []
        for turn in range(item.turns):
            ends = (self.room[axis] - item.size[TURNS[turn][axis]] for axis in (0, 1))
            xs, ys = (np.arange(0, end + self.unit / 2, self.unit) for end in ends)
            found.append(self._survey(xs, ys, item, turn))
        return np.concatenate(found)

    def standing(
        self, item: Item, places: Floats, order: Integers | None = None, most: int = 0
    ) -> NDArray[np.int64]:
        """Which places stand and overload nothing. With `most`, the first so many in `order`."""
        order = np.arange(len(places)) if order is None else order
        load = (item.weight, item.load_limit, self.rule)
        return _standing(self._rows, len(self.items), places, order, *load, most or len(places))

    def takes(self, item: Item, place: Floats) -> bool:
        """Whether the box may be turned so, comes to rest just there, and stands."""
        turn = int(place[TURN])
        found = self._survey(place[0:1], place[1:2], item, turn)
        is_there = turn < item.turns and len(found) and found[0, surface.Z] == place[surface.Z]
        return bool(is_there and len(self.standing(item, found)))

    def add(self, item: Item, place: Floats) -> None:
        corner_and_size = tuple(place[:TURN].tolist())
        load = (item.weight, item.load_limit, self.rule)
        if not statics.add_box(self._rows, len(self.items), corner_and_size, *load, True):
            raise ValueError("a box was put where it does not stand")
        self.items.append(item)
        facets = surface.cover(self.surface, corner_and_size)
        self.surface = facets[np.argsort(facets[:, LEVEL], kind="stable")]
        if len(self.items) == len(self._rows):
            self._rows = np.concatenate([self._rows, self._rows])

    def _survey(self, xs: Floats, ys: Floats, item: Item, turn: int) -> Floats:
        a, b, c = (item.size[side] for side in TURNS[turn])
        supported = self.rule != statics.NONE
        return surface.survey(self.surface, xs, ys, (a, b, c), turn, self.room.height, supported)

    def _starts(self, axis: int, side: float, thorough: bool) -> Floats:
        most = MOST_STARTS if thorough else USUAL_STARTS
        starts = surface.flush_starts(self.surface, axis, side, self.room[axis], most)
        if thorough and self._is_grid and len(starts):
            return np.union1d(starts, np.arange(0, starts[-1], self.unit))
        return starts


@compiled
def _standing(
    rows: Floats,
    count: int,
    places: Floats,
    order: Integers,
    weight: float,
    limit: float,
    rule: int,
    most: int,
) -> NDArray[np.int64]:
    found, total = np.empty(len(order), np.int64), 0
    for k in order:
        row = places[k]
        place = (row[0], row[1], row[2], row[3], row[4], row[5])
        if statics.add_box(rows, count, place, weight, limit, rule, np.bool_(False)):
            found[total] = k
            total += 1
            if total == most:
                break
    return found[:total]
