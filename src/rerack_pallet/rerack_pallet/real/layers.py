"""Plans for boxes that are all of one size: whole layers, each in a pattern of five blocks.

A plan is chosen from every way up that a box may take, so more freedom never packs fewer.
"""

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from rerack_pallet.arrays import Floats
from rerack_pallet.rules import LIMIT_ORDER, STABILITIES, TURNS, Size
from rerack_pallet.stack import Item, Stack
from rerack_pallet.surface import Z

MOST_CUTS = 12  # from each wall; the waste at a cut repeats itself further in
# Unlike layers are tried only in a small stack, as in a larger one they gain too little.
MOST_TRIED, MOST_LAYERS = 400, 40  # boxes, and layers of each kind


def are_of_one_size(stack: Stack, *waiting: Sequence[Item]) -> bool:
    """Whether the stack's boxes and the waiting ones are."""
    size = waiting[0][0].size
    return all(item.size == size for item in itertools.chain(*waiting, stack.items))


@functools.lru_cache(maxsize=64)
def plan_layers(room: Size, rule: int, item: Item) -> Floats:
    """Places for as many of this box as fit, in the order of placing. Lengths are in ticks."""
    layers = [_layer(room, item.size, turn) for turn in range(0, item.turns, 2)]
    heights = [item.size[TURNS[turn][2]] for turn in range(0, item.turns, 2)]
    # Boxes stand in columns, so the lowest carries all the others.
    tallest = min(item.load_limit / item.weight + 1 + 1e-9, LIMIT_ORDER)
    most = [int(min(room.height // height, tallest)) for height in heights]
    plans = [_stacked([(layer, count)]) for layer, count in zip(layers, most, strict=True)]
    best = max(plans, key=len)
    if len(layers) == 1 or not 0 < len(best) <= MOST_TRIED:
        return best
    counts = np.indices(np.minimum(most, MOST_LAYERS) + 1).reshape(len(layers), -1)
    boxes = np.where(heights @ counts <= room.height, [*map(len, layers)] @ counts, 0)
    if boxes.max() <= len(best):
        return best
    # The layer that covers most of the pallet carries the others.
    runs = sorted(
        zip(layers, counts[:, boxes.argmax()], strict=True),
        key=lambda run: -(run[0][:, 3] * run[0][:, 4]).sum(),
    )
    return max(best, _those_that_stand(_stacked(runs), room, rule, item), key=len)


def _stacked(runs: Sequence[tuple[Floats, int]]) -> Floats:
    """Each layer so many times, one on another."""
    placed, z = [np.empty((0, 7))], 0.0
    for layer, count in runs:
        for _ in range(min(count, LIMIT_ORDER // len(layer) + 1) if len(layer) else 0):
            placed.append(layer + z * np.eye(7)[Z])
            z += layer[0, 5]
    return np.vstack(placed)[:LIMIT_ORDER]


def _those_that_stand(places: Floats, room: Size, rule: int, item: Item) -> Floats:
    stack = Stack(room, STABILITIES[rule])  # a room in ticks has a tick for its unit
    standing = []
    for place in places:
        if stack.takes(item, place):
            stack.add(item, place)
            standing.append(place)
    return np.array(standing)


def _layer(room: Size, size: Size, turn: int) -> Floats:
    """The best of the patterns in which four blocks wind round a fifth, any of them empty."""
    a, b, _ = (size[side] for side in TURNS[turn])
    (x1, x2), (y1, y2) = _cuts(room.length, a, b), _cuts(room.width, a, b)
    x1, x2, y1, y2 = x1[:, None], x2[:, None], y1[None], y2[None]
    left, right, front, back = 0 * x1, 0 * x1 + room.length, 0 * y1, 0 * y1 + room.width
    blocks = (
        (left, front, x2, y1),
        (left, y1, x1, back),
        (x1, y1, x2, y2),
        (x2, front, right, y2),
        (x1, y2, right, back),
    )
    totals = sum(
        np.maximum((east - x) // a * ((north - y) // b), (east - x) // b * ((north - y) // a))
        for x, y, east, north in blocks
    )
    i, j = np.unravel_index(np.argmax(totals), np.shape(totals))
    places = np.vstack(
        [
            _block(x[i, 0], y[0, j], east[i, 0], north[0, j], size, turn)
            for x, y, east, north in blocks
        ]
    )
    return places[np.lexsort((places[:, 1], places[:, 0]))]


def _cuts(side: float, a: float, b: float) -> tuple[Floats, Floats]:
    """Each ordered pair of places, along a side, at which a block of boxes can end."""
    runs = np.unique(np.outer(np.arange(MOST_CUTS), (a, b)))
    runs = runs[runs <= side][:MOST_CUTS]
    cuts = np.union1d(runs, side - runs)
    first, second = np.triu_indices(len(cuts))
    return cuts[first], cuts[second]


def _block(x: float, y: float, east: float, north: float, size: Size, turn: int) -> Floats:
    """Rows and columns of boxes that all lie one way: `turn`, or that turned a quarter."""
    options = []
    for way in (turn, turn + 1):
        a, b, c = (size[side] for side in TURNS[way])
        columns, rows = int((east - x) // a), int((north - y) // b)
        column, row = np.divmod(np.arange(min(columns * rows, LIMIT_ORDER)), max(rows, 1))
        options.append(
            np.c_[x + a * column, y + b * row, np.tile((0, a, b, c, way), (len(row), 1))]
        )
    return max(options, key=len)
