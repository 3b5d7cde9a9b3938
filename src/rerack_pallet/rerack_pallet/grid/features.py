"""Describes the height map after a move, the same way under the bin's eight symmetries.

The loops over PLACES are written to be vectorised, as moves.py explains.
"""

from typing import Any

import numpy as np
from numpy import uint8

from rerack_core.compiling import compiled
from rerack_pallet.arrays import Floats, Integers
from rerack_pallet.grid.moves import (
    CELLS,
    HEIGHT,
    LENGTH,
    MAP_SIZE,
    ORIGIN,
    PLACES,
    QUERY,
    SIDE,
    STRIDE,
    WIDTH,
    X,
    Y,
    Z,
)
from rerack_pallet.rules import LONGEST_SIDE

BASES = 15  # pairs of sides, in either order
SHAPES = BASES * LONGEST_SIDE  # a base and a height
NEVER = 255

# Where each group of features starts. For each shape: the least cost of placing it, the least
# volume that it would bury, its number of places, and how many of those bury nothing.
COST, WASTE, FITS, FLUSH = range(0, 4 * SHAPES, SHAPES)
# For each base, its lowest place, and the lowest that buries nothing.
LOWEST, LOWEST_FLUSH, SURFACE = range(4 * SHAPES, 4 * SHAPES + 3 * BASES, BASES)
# For each level: the free cells, those at the walls, and the steps by rise, by foot and by brow.
FREE, RIM, RISES, FEET, BROWS, RUNS = range(SURFACE, SURFACE + 6 * SIDE, SIDE)
CORNERS = RUNS + 16
OF_MAP = CORNERS + 6
# For the boxes that wait in a buffer: their sorted sides, and how well they fit.
HELD_SIDES, HELD_FITS = OF_MAP, OF_MAP + 3 * LONGEST_SIDE
WITH_BUFFER = HELD_FITS + 9

STRIPS = PLACES + 32  # a base reads strips up to its far side
# The scratch rows: each strip's peak, sum, and steps along its side and at its ends; then each
# place's sum, steps at the ends, resting height, buried volume and cost.
STRIP_PEAKS, STRIP_SUMS, SIDE_STEPS, END_STEPS, SUMS, ENDS, RESTS, WASTES, COSTS = range(9)
# For each cell of a map: whether it is in the bin, and how many walls it touches.
INSIDE = np.isin(np.arange(MAP_SIZE), CELLS).astype(uint8)
WALLS = INSIDE * (4 - sum(np.roll(INSIDE, step) for step in (1, -1, STRIDE, -STRIDE)))


@compiled
def describe(maps: Integers, moves: Integers, supported: bool, features: Floats) -> None:
    """Fill a row of `features` for each move."""
    heights, tallies = np.empty(MAP_SIZE, uint8), np.empty(OF_MAP, uint8)
    scratch = np.zeros((COSTS + 1, STRIPS), uint8)
    peaks = np.zeros((LONGEST_SIDE + 1, LONGEST_SIDE + 1, STRIPS), uint8)
    for k, move in enumerate(moves):
        source = maps[move[QUERY]]
        for at in range(MAP_SIZE):
            heights[at] = source[at]
        for x in range(move[X], move[X] + move[LENGTH]):
            for y in range(move[Y], move[Y] + move[WIDTH]):
                heights[ORIGIN + x * STRIDE + y] = move[Z] + move[HEIGHT]
        for at in range(OF_MAP):
            tallies[at] = NEVER if at < FITS else SIDE if LOWEST <= at < SURFACE else 0
        _tally_fits(heights, supported, scratch, peaks, tallies)
        _tally_levels(heights, scratch, tallies)
        _tally_runs(heights, scratch, tallies)
        _tally_corners(heights, tallies)
        _squash(tallies, features[k])


@compiled
def describe_held(boxes: Integers, slots: int, moves: Integers, features: Floats) -> None:
    """After `describe`, add means over the boxes of each move's hand that it leaves waiting."""
    for k, move in enumerate(moves):
        features[k, OF_MAP:] = 0
        first = move[QUERY] // slots * slots
        for other in range(first, first + slots):
            a, b, c, turns = boxes[other]
            if other == move[QUERY] or not turns:
                continue
            fit = flush = headroom = np.float32(0)
            for x, y, z in ((a, b, c), (a, c, b), (b, c, a)):
                shape = _base(x, y) * LONGEST_SIDE + z - 1
                fit = max(fit, features[k, COST + shape])
                flush = max(flush, features[k, WASTE + shape])
                headroom = max(
                    headroom, np.float32(SIDE + 1 - z) - features[k, LOWEST + _base(x, y)]
                )
                if turns == 2:
                    break
            short, long, share, volume = min(a, b, c), max(a, b, c), 4 / (slots - 1), a * b * c / 32
            for rank, side in enumerate((short, a + b + c - short - long, long)):
                features[k, HELD_SIDES + rank * LONGEST_SIDE + side - 1] += share
            for i, figure in enumerate((fit, flush, np.float32(fit > 0), headroom)):
                features[k, HELD_FITS + 2 * i] += share * figure
                features[k, HELD_FITS + 2 * i + 1] += share * figure * volume
            features[k, HELD_FITS + 8] += share * volume


@compiled
def _base(a: int, b: int) -> int:
    return max(a, b) * (max(a, b) - 1) // 2 + min(a, b) - 1


@compiled
def _squash(tallies: Integers, features: Floats) -> None:
    """Bring the tallies to a like scale, on which a shape that fits nowhere gives 0."""
    one = np.float32(1)
    for at in range(FITS):
        tally, rate = np.float32(tallies[at]), np.float32(0.125 if at < WASTE else 0.4)
        features[at] = (np.float32(0.3) + one / (one + rate * tally)) * np.float32(tally < NEVER)
    for at in range(FITS, LOWEST):
        features[at] = np.sqrt(np.float32(tallies[at]))
    for at in range(LOWEST, OF_MAP):
        features[at] = tallies[at]


@compiled
def _tally_fits(
    heights: Integers, supported: bool, scratch: Integers, peaks: Integers, tallies: Integers
) -> None:
    """How well and how often each shape fits. An a x b base is built from b strips of a cells."""
    for at in range(STRIPS):
        scratch[STRIP_PEAKS, at] = scratch[STRIP_SUMS, at] = scratch[SIDE_STEPS, at] = 0
    for a in range(1, LONGEST_SIDE + 1):
        _lengthen_strips(heights, a, scratch)
        for b in range(1, LONGEST_SIDE + 1):
            _rate_places(a, b, scratch, peaks)
            if supported:
                _rule_out_unsupported(a, b, scratch, peaks)
            _tally_places(_base(a, b), scratch, tallies)


@compiled
def _lengthen_strips(heights: Integers, a: int, scratch: Integers) -> None:
    row = ORIGIN + (a - 1) * STRIDE
    first, before = heights[ORIGIN:], heights[ORIGIN - STRIDE :]
    last, beside, beyond = heights[row:], heights[row - 1 :], heights[row + STRIDE :]
    peaks, sums = scratch[STRIP_PEAKS], scratch[STRIP_SUMS]
    sides, ends = scratch[SIDE_STEPS], scratch[END_STEPS]
    for at in range(STRIPS):
        peaks[at], sums[at] = max(peaks[at], last[at]), sums[at] + last[at]
    for at in range(STRIPS):
        sides[at] += last[at] != beside[at]
    for at in range(STRIPS):
        ends[at] = (first[at] != before[at]) + (last[at] != beyond[at])
    for at in range(PLACES):
        scratch[SUMS, at] = scratch[ENDS, at] = 0


@compiled
def _rate_places(a: int, b: int, scratch: Integers, peaks: Integers) -> None:
    """Widen the base by a strip. A place costs twice what it buries, and one for each step made."""
    narrower, wider, strip = peaks[a, b - 1], peaks[a, b], scratch[STRIP_PEAKS, b - 1 :]
    sums, ends, rests = scratch[SUMS], scratch[ENDS], scratch[RESTS]
    for at in range(PLACES):
        wider[at] = rests[at] = max(narrower[at], strip[at])
    strip_sums, end_steps = scratch[STRIP_SUMS, b - 1 :], scratch[END_STEPS, b - 1 :]
    for at in range(PLACES):
        sums[at] += strip_sums[at]
    for at in range(PLACES):
        ends[at] += end_steps[at]
    wastes, costs, area = scratch[WASTES], scratch[COSTS], uint8(a * b)
    near_steps, far_steps = scratch[SIDE_STEPS], scratch[SIDE_STEPS, b:]
    for at in range(PLACES):
        wastes[at] = uint8(rests[at] * area) - sums[at]
    for at in range(PLACES):
        steps = uint8(ends[at] + near_steps[at] + far_steps[at])
        costs[at] = uint8(2 * (a + b)) - steps + uint8(2 * min(wastes[at], uint8(100)))


@compiled
def _rule_out_unsupported(a: int, b: int, scratch: Integers, peaks: Integers) -> None:
    """A base can stand only if two opposite quarters touch something."""
    quarters, rests = peaks[(a + 1) // 2, (b + 1) // 2], scratch[RESTS]
    right, back = quarters[a // 2 * STRIDE :], quarters[b // 2 :]
    opposite = right[b // 2 :]
    for at in range(PLACES):
        held = max(min(quarters[at], opposite[at]), min(right[at], back[at]))
        rests[at] = held if held == rests[at] else uint8(NEVER)


@compiled
def _tally_places(base: int, scratch: Integers, tallies: Integers) -> None:
    rests, wastes, costs, never = scratch[RESTS], scratch[WASTES], scratch[COSTS], uint8(NEVER)
    lowest, lowest_flush = tallies[LOWEST + base], tallies[LOWEST_FLUSH + base]
    for at in range(PLACES):
        z = rests[at]
        lowest, lowest_flush = min(lowest, z), min(lowest_flush, never if wastes[at] else z)
    tallies[LOWEST + base], tallies[LOWEST_FLUSH + base] = lowest, lowest_flush
    for c in range(min(LONGEST_SIDE, SIDE - lowest)):
        shape, ceiling = base * LONGEST_SIDE + c, uint8(SIDE - c)
        cost, waste = tallies[COST + shape], tallies[WASTE + shape]
        fits, flush = tallies[FITS + shape], tallies[FLUSH + shape]
        for at in range(PLACES):
            fit = rests[at] < ceiling
            misfit = uint8(0) if fit else never
            buried = uint8(wastes[at] | misfit)
            cost, waste = min(cost, uint8(costs[at] | misfit)), min(waste, buried)
            fits, flush = uint8(fits + fit), uint8(flush + (buried == 0))
        tallies[COST + shape], tallies[WASTE + shape] = cost, waste
        tallies[FITS + shape], tallies[FLUSH + shape] = fits, flush


@compiled
def _tally_levels(heights: Integers, scratch: Integers, tallies: Integers) -> None:
    cells, inside, walls = heights[ORIGIN:], INSIDE[ORIGIN:], WALLS[ORIGIN:]
    for level in range(SIDE):
        free = rim = uint8(0)
        for at in range(PLACES):
            is_free = cells[at] <= uint8(level)
            free, rim = uint8(free + is_free), uint8(rim + is_free * walls[at])
        tallies[FREE + level], tallies[RIM + level] = free, rim
    lows, highs = scratch[0], scratch[1]
    for step in (1, STRIDE):
        others, others_inside = cells[step:], inside[step:]
        for at in range(PLACES):
            one, other = cells[at], others[at]
            is_step = inside[at] & others_inside[at] & (one != other)
            lows[at] = min(one, other) if is_step else uint8(NEVER)
            highs[at] = max(one, other) if is_step else uint8(NEVER)
        for level in range(SIDE):
            rises = feet = brows = uint8(0)
            for at in range(PLACES):
                rises = uint8(rises + (uint8(highs[at] - lows[at]) > uint8(level)))
                feet = uint8(feet + (lows[at] == uint8(level)))
                brows = uint8(brows + (highs[at] == uint8(level + 1)))
            for group, count in ((RISES, rises), (FEET, feet), (BROWS, brows)):
                _add(tallies, group + level, count)


@compiled
def _tally_runs(heights: Integers, scratch: Integers, tallies: Integers) -> None:
    """For each width from 1 to 4: the wells, their depth, the terraces and the ridges."""
    lows, highs = scratch[0], scratch[1]
    for step in (1, STRIDE):
        befores = heights[ORIGIN - step :]
        for at in range(PLACES):
            lows[at], highs[at] = SIDE, 0
        for width in range(1, 5):
            end = ORIGIN + (width - 1) * step
            lasts, inside, afters = heights[end:], INSIDE[end:], heights[end + step :]
            for at in range(PLACES):  # a run that meets a wall spans every level, so counts as none
                lows[at] = min(lows[at], uint8(lasts[at] * inside[at]))
                highs[at] = max(highs[at], lasts[at])
            wells = terraces = ridges = uint8(0)
            depths = np.uint16(0)
            for at in range(PLACES):
                low, high, before, after = lows[at], highs[at], befores[at], afters[at]
                depth = uint8(max(min(before, after), high) - high)
                is_terrace = (high == low) & (before != low) & (after != low) & (low != SIDE)
                wells, depths = uint8(wells + (depth > 0)), np.uint16(depths + depth)
                terraces = uint8(terraces + is_terrace)
                ridges = uint8(ridges + (max(before, after) < low))
            first = RUNS + 4 * (width - 1)
            _add(tallies, first, wells)
            _add(tallies, first + 1, depths)
            _add(tallies, first + 2, terraces)
            _add(tallies, first + 3, ridges)


@compiled
def _tally_corners(heights: Integers, tallies: Integers) -> None:
    """The cells' corners, by how the three cells beyond them stand."""
    cells, inside = heights[ORIGIN:], INSIDE[ORIGIN:]
    for dx, dy in ((-STRIDE, -1), (-STRIDE, 1), (STRIDE, -1), (STRIDE, 1)):
        ones, others = heights[ORIGIN + dx :], heights[ORIGIN + dy :]
        opposites = heights[ORIGIN + dx + dy :]
        nooks = peaks = stairs = under = over = even_nooks = uint8(0)
        for at in range(PLACES):
            cell, is_in, opposite = cells[at], inside[at], opposites[at]
            low, high = min(ones[at], others[at]), max(ones[at], others[at])
            is_level = is_in & (cell == low) & (cell == high)
            nooks, peaks = uint8(nooks + (cell < low)), uint8(peaks + (is_in & (cell > high)))
            stairs = uint8(stairs + ((cell > low) & (cell < high)))
            under = uint8(under + (is_level & (opposite > cell)))
            over = uint8(over + (is_level & (opposite < cell)))
            even_nooks = uint8(even_nooks + ((cell < low) & (low == high)))
        for k, tally in enumerate((nooks, peaks, stairs, under, over, even_nooks)):
            _add(tallies, CORNERS + k, tally)


@compiled
def _add(tallies: Integers, at: int, count: Any) -> None:
    tallies[at] = min(tallies[at] + count, NEVER)
