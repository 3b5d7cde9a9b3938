"""Many bins at once, and the best moves in each by a learned value.

A hand holds the boxes that a bin may take next. It has a row for each slot, with the columns below.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rerack_core.compiling import compiled
from rerack_pallet import statics
from rerack_pallet.arrays import Flag, Floats, Integers
from rerack_pallet.grid.moves import (
    EMPTY,
    HEIGHT,
    LENGTH,
    ORIGIN,
    QUERY,
    STRIDE,
    WIDTH,
    X,
    Y,
    Z,
    shortlist,
)
from rerack_pallet.grid.value import Value
from rerack_pallet.rules import draw_boxes

TURNS, WEIGHT, LIMIT = 3, 4, 5  # after the three sides. An empty slot has no turns
ALL_MOVES = 600


def draw_hands(
    rng: np.random.Generator, shape: tuple[int, ...], turns: int, masses: bool
) -> Floats:
    """Random boxes of the benchmarks, with the columns of a hand."""
    return np.insert(draw_boxes(rng, shape, masses), [3, 4], [turns, np.inf], axis=-1)


class Choices(NamedTuple):
    """Moves in the order of their hands, and each hand's best first. A hand may have none."""

    hands: Integers
    slots: Integers
    moves: Integers
    volumes: Integers
    values: Floats  # of the positions that they lead to

    def only(self, which: Integers) -> "Choices":
        return Choices._make(part[which] for part in self)


@dataclass
class Bins:
    """The state of each bin: its height map, and its boxes' loads."""

    rule: int  # one of statics'
    maps: Integers
    stacks: Floats  # each with a row to spare; without rows where loads do not matter
    counts: Integers

    @classmethod
    def empty(cls, count: int, rule: int) -> "Bins":
        stacks = np.zeros((count, int(rule != statics.NONE), statics.COLUMNS))
        return cls(rule, np.tile(EMPTY, (count, 1)), stacks, np.zeros(count, np.int64))

    def copies(self, which: Integers) -> "Bins":
        return Bins(self.rule, self.maps[which], self.stacks[which], self.counts[which])

    def clear(self, which: Integers) -> None:
        self.maps[which], self.counts[which] = EMPTY, 0

    def queries(self, which: Integers, hands: Floats) -> tuple[Integers, Integers]:
        """A map and a box for each slot of each hand."""
        boxes = hands[..., :WEIGHT].astype(np.int64, order="C").reshape(-1, WEIGHT)
        return self.maps[np.repeat(which, hands.shape[1])], boxes

    def choose(
        self, value: Value, which: Integers, hands: Floats, breadth: int, keep: int = 1
    ) -> Choices:
        """Value `breadth` moves for each box of hand k in bin which[k], and keep the best.

        Where none of them stands, every move is tried.
        """
        slots = hands.shape[1]
        maps, boxes = self.queries(which, hands)
        moves = shortlist(maps, boxes, self.rule != statics.NONE, breadth)
        volumes = moves[:, LENGTH] * moves[:, WIDTH] * moves[:, HEIGHT]
        values = value(maps, boxes, slots, moves)
        best = _best(
            self.stacks, self.counts, self.rule, which, hands, moves, volumes + values, keep
        )
        asked, slot = np.divmod(moves[best, QUERY].astype(np.int64), slots)
        choices = Choices(asked, slot, moves[best], volumes[best], values[best])
        cut_short = np.bincount(moves[:, QUERY] // slots, minlength=len(hands)) >= breadth
        cut_short[asked] = False
        if breadth >= ALL_MOVES or not len(again := np.flatnonzero(cut_short)):
            return choices
        more = self.choose(value, which[again], hands[again], ALL_MOVES, keep)
        more.moves[:, QUERY] = again[more.hands] * slots + more.slots
        parts = zip(choices, more._replace(hands=again[more.hands]), strict=True)
        joined = Choices._make(map(np.concatenate, parts))
        return joined.only(np.argsort(joined.hands, kind="stable"))

    def place(self, which: Integers, moves: Integers, boxes: Floats) -> None:
        if 0 < self.stacks.shape[1] < self.counts.max(initial=0) + 2:
            self.stacks = np.concatenate([self.stacks, self.stacks[:, :4]], axis=1)
        _place(self.maps, self.stacks, self.counts, self.rule, which, moves, boxes)


@compiled
def _best(
    stacks: Floats,
    counts: Integers,
    rule: int,
    which: Integers,
    hands: Floats,
    moves: Integers,
    worths: Floats,
    keep: int,
) -> Integers:
    """Loads are dear to pass down, so moves are tried from the best on, until enough stand."""
    chosen, total, start, slots = np.empty(len(moves), np.int64), 0, 0, hands.shape[1]
    while start < len(moves):
        hand, end, enough = moves[start, QUERY] // slots, start, total + keep
        while end < len(moves) and moves[end, QUERY] // slots == hand:
            end += 1
        for _ in range(start, end):
            best = start
            for k in range(start, end):
                best = k if worths[k] > worths[best] else best
            worths[best] = -np.inf
            box, at = hands[hand, moves[best, QUERY] % slots], which[hand]
            if _stands(stacks[at], counts[at], moves[best], box, rule, np.bool_(False)):
                chosen[total] = best
                total += 1
                if total == enough:
                    break
        start = end
    return chosen[:total]


@compiled
def _place(
    maps: Integers,
    stacks: Floats,
    counts: Integers,
    rule: int,
    which: Integers,
    moves: Integers,
    boxes: Floats,
) -> None:
    for k, move in enumerate(moves):
        at = which[k]
        for x in range(move[X], move[X] + move[LENGTH]):
            for y in range(move[Y], move[Y] + move[WIDTH]):
                maps[at, ORIGIN + x * STRIDE + y] = move[Z] + move[HEIGHT]
        _stands(stacks[at], counts[at], move, boxes[k], rule, np.bool_(True))
        counts[at] += 1


@compiled
def _stands(stack: Floats, count: int, move: Integers, box: Floats, rule: int, keep: Flag) -> bool:
    if not len(stack):
        return True
    place = (
        1.0 * move[X],
        1.0 * move[Y],
        1.0 * move[Z],
        1.0 * move[LENGTH],
        1.0 * move[WIDTH],
        1.0 * move[HEIGHT],
    )
    return statics.add_box(stack, count, place, box[WEIGHT], box[LIMIT], rule, keep)
