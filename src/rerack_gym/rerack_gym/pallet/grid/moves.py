"""Lists the most promising moves of a box.

A height map is a flat array of bytes, walled in by full cells, so that LANES positions are
rated at once, with no bounds to check. A move is a row of the columns below.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from rerack_gym.frame.compiling import compiled
from rerack_gym.pallet.arrays import Integers
from rerack_gym.pallet.grid.lanes import LANES, bits, capped_sum, fill, higher, load, lower, store
from rerack_gym.pallet.rules import BIN, LONGEST_SIDE, TURNS

SIDE = int(BIN.length)
STRIDE = SIDE + 2
ORIGIN = STRIDE + 1
MAP_SIZE = 208
CELLS = (ORIGIN + STRIDE * np.arange(SIDE)[:, None] + np.arange(SIDE)).ravel()
EMPTY = np.full(MAP_SIZE, SIDE, np.uint8)
EMPTY[CELLS] = 0

QUERY, X, Y, Z, LENGTH, WIDTH, HEIGHT = range(7)
NO_FIT = 255


@compiled
def shortlist(maps: Integers, boxes: Integers, supported: bool, most: int) -> Integers:
    """For each query, up to `most` moves, the best by rule of thumb first.

    A query is a map and a box: its three sides, and how many of TURNS it may take.
    """
    moves = np.empty((len(boxes) * most, 7), np.int32)
    rated, kept = np.empty((2, LANES), np.uint8), np.empty(most + 1, np.int64)
    total = 0
    for query in range(len(boxes)):
        heights, box, count, seen, worst = maps[query], boxes[query], 0, 0, NO_FIT
        for turn in range(box[3]):
            a, b, c = box[TURNS[turn][0]], box[TURNS[turn][1]], box[TURNS[turn][2]]
            if seen >> (LONGEST_SIDE * a + b) & 1:
                continue
            seen |= 1 << (LONGEST_SIDE * a + b)
            for first in range(0, (SIDE - a) * STRIDE + SIDE - b + 1, LANES):
                cost, z = _rate(heights, ORIGIN + first, a, b, c, supported)
                store(rated, 0, cost)
                store(rated, 1, z)
                left = bits(cost < worst)
                while left:
                    lane = trailing_zeros(left)
                    left &= left - 1
                    # One number sorts by cost and remembers the move.
                    key = rated[0, lane] << 16 | first + lane << 8 | turn << 4 | rated[1, lane]
                    at = count
                    while at and kept[at - 1] > key:
                        kept[at] = kept[at - 1]
                        at -= 1
                    kept[at], count = key, min(count + 1, most)
                worst = kept[most - 1] >> 16 if count == most else NO_FIT
        for key in kept[:count]:
            move, place = moves[total], key >> 8 & 255
            move[QUERY], move[Z] = query, key & 15
            move[X], move[Y] = divmod(place, STRIDE)
            for axis in range(3):
                move[LENGTH + axis] = box[TURNS[key >> 4 & 15][axis]]
            total += 1
    return moves[:total]


@compiled
def _rate(
    heights: Integers, first: int, a: int, b: int, c: int, supported: bool
) -> tuple[Any, Any]:
    """The cost and the resting height of an a x b x c box at LANES positions.

    The weights were chosen so that a trained value's best move is most often among the first 8.
    """
    z = total = halves = sides = fill(0)
    for i in range(a):
        for j in range(b):
            cell = load(heights, first + i * STRIDE + j)
            z, total = higher(z, cell), total + cell
    misfit = z > SIDE - c
    if supported:
        # A box stands only if each half of its base touches something.
        for i in range(a):
            for j in range(b):
                half = (2 * i < a) + 2 * (2 * i + 2 > a) + 4 * (2 * j < b) + 8 * (2 * j + 2 > b)
                halves |= (0 - (load(heights, first + i * STRIDE + j) == z)) & half
        misfit |= halves != 15
    top = z + c
    for k in range(a + b):
        near = first + (k * STRIDE - 1 if k < a else k - a - STRIDE)
        for at in (near, near + (b + 1 if k < a else (a + 1) * STRIDE)):
            beside = load(heights, at)
            bare = top - lower(higher(beside, z), top)
            uneven = (beside != top) & (beside != SIDE)
            sides = capped_sum(sides, bare * 2 + uneven + (beside == z) * 5 + (beside < z))
    waste = z * (a * b) - total
    cost = capped_sum(sides, lower(waste, 100) * 2 + (waste > 0) * 4)
    return lower(cost, NO_FIT - 1) | (0 - misfit), z
