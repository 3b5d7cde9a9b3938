"""Lists the most promising moves of a box.

A height map is a flat array of bytes, walled in by full cells, so that a loop over all
PLACES has no bounds to check, and the compiler vectorises it. For that the loops also keep to
bytes, and index only by their own counter, into shifted slices. A move is a row of the columns
below.
"""

import numpy as np
from numpy import uint8

from rerack_core.compiling import compiled
from rerack_pallet.arrays import Integers
from rerack_pallet.rules import BIN, LONGEST_SIDE, TURNS

SIDE = int(BIN.length)
STRIDE = SIDE + 2
ORIGIN = STRIDE + 1
MAP_SIZE = 240
PLACES = 128  # from ORIGIN on: every cell, and walls up to a whole number of vectors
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
    scratch, kept = np.empty((5, PLACES), uint8), np.empty(most + 1, np.int64)
    costs, rests, total = scratch[0], scratch[1], 0
    for query in range(len(boxes)):
        heights, box, count, seen, worst = maps[query], boxes[query], 0, 0, NO_FIT << 16
        for turn in range(box[3]):
            a, b, c = box[TURNS[turn][0]], box[TURNS[turn][1]], box[TURNS[turn][2]]
            if seen >> (LONGEST_SIDE * a + b) & 1:
                continue
            seen |= 1 << (LONGEST_SIDE * a + b)
            _rate(heights, a, b, c, supported, scratch)
            for place in range((SIDE - a) * STRIDE + SIDE - b + 1):
                # One number sorts by cost and remembers the move.
                key = costs[place] << 16 | place << 8 | turn << 4 | rests[place]
                if key >= worst:
                    continue
                at = count
                while at and kept[at - 1] > key:
                    kept[at] = kept[at - 1]
                    at -= 1
                kept[at], count = key, min(count + 1, most)
                worst = kept[most - 1] if count == most else worst
        for key in kept[:count]:
            move, place = moves[total], key >> 8 & 255
            move[QUERY], move[Z] = query, key & 15
            move[X], move[Y] = divmod(place, STRIDE)
            for axis in range(3):
                move[LENGTH + axis] = box[TURNS[key >> 4 & 15][axis]]
            total += 1
    return moves[:total]


@compiled
def _rate(heights: Integers, a: int, b: int, c: int, supported: bool, scratch: Integers) -> None:
    """Put the cost of an a x b x c box at each place in scratch[0], and its foot's level in [1].

    The weights were chosen so that a trained value's best move is most often among the first 8.
    """
    costs, rests, sums, halves, sides = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4]
    for at in range(PLACES):
        rests[at], sums[at], sides[at], halves[at] = 0, 0, 0, 0 if supported else 15
    for i in range(a):
        for j in range(b):
            cells = heights[ORIGIN + i * STRIDE + j :]
            for at in range(PLACES):
                rests[at], sums[at] = max(rests[at], cells[at]), sums[at] + cells[at]
    # A box stands only if each half of its base touches something.
    for i in range(a if supported else 0):
        for j in range(b):
            cells = heights[ORIGIN + i * STRIDE + j :]
            half = uint8((2 * i < a) + 2 * (2 * i + 2 > a) + 4 * (2 * j < b) + 8 * (2 * j + 2 > b))
            for at in range(PLACES):
                halves[at] |= half if cells[at] == rests[at] else uint8(0)
    for k in range(a + b):
        near = ORIGIN + (k * STRIDE - 1 if k < a else k - a - STRIDE)
        for first in (near, near + (b + 1 if k < a else (a + 1) * STRIDE)):
            cells = heights[first:]
            for at in range(PLACES):
                beside, z, top = cells[at], rests[at], uint8(rests[at] + c)
                bare = top - min(max(beside, z), top)
                uneven = (beside != top) & (beside != SIDE)
                cost = uint8(2 * bare + uneven + 5 * (beside == z) + (beside < z))
                sides[at] += min(cost, uint8(NO_FIT - 1 - sides[at]))
    highest = uint8(SIDE - c)
    for at in range(PLACES):
        waste = uint8(rests[at] * (a * b) - sums[at])
        cost = uint8(2 * min(waste, uint8(100)) + 4 * (waste > 0))
        cost = uint8(sides[at] + min(cost, uint8(NO_FIT - 1 - sides[at])))
        costs[at] = cost if (rests[at] <= highest) & (halves[at] == 15) else uint8(NO_FIT)
