"""Describes the height map after a move, the same way under the bin's eight symmetries.

The maps of LANES moves are tallied at once, one in each lane.
"""

import numpy as np

from rerack_gym.frame.compiling import compiled
from rerack_gym.pallet.arrays import Floats, Integers
from rerack_gym.pallet.grid.lanes import LANES, capped_sum, fill, higher, load, lower, store
from rerack_gym.pallet.grid.moves import (
    HEIGHT,
    LENGTH,
    ORIGIN,
    QUERY,
    SIDE,
    STRIDE,
    WIDTH,
    X,
    Y,
    Z,
)
from rerack_gym.pallet.rules import LONGEST_SIDE

AREA = STRIDE * STRIDE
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

# The working maps: running counts of steps along x and y, a strip's peak and sum, a base's sum,
# each place's height, buried volume and cost, and the peaks under the last base and 3 x 3 others.
STEPS_X, STEPS_Y, STRIP_PEAKS, STRIP_SUMS, SUMS, RESTS, WASTES, COSTS, PEAKS, SMALL_PEAKS = range(
    0, 10 * AREA, AREA
)


@compiled
def describe(maps: Integers, moves: Integers, supported: bool, features: Floats) -> None:
    """Fill a column of `features` for each move. It needs whole blocks of LANES columns."""
    heights = np.full((AREA, LANES), SIDE, np.uint8)
    tallies = np.empty((OF_MAP, LANES), np.uint8)
    room = np.empty((SMALL_PEAKS + 9 * AREA, LANES), np.uint8)
    for first in range(0, len(moves), LANES):
        for lane, move in enumerate(moves[first : first + LANES]):
            source = maps[move[QUERY]]
            for at in range(ORIGIN, AREA - ORIGIN):
                heights[at, lane] = source[at]
            for x in range(move[X], move[X] + move[LENGTH]):
                for y in range(move[Y], move[Y] + move[WIDTH]):
                    heights[ORIGIN + x * STRIDE + y, lane] = move[Z] + move[HEIGHT]
        for row in range(OF_MAP):
            store(tallies, row, NEVER if row < FITS else SIDE if LOWEST <= row < SURFACE else 0)
        _tally_fits(heights, supported, room, tallies)
        _tally_levels(heights, tallies)
        _tally_runs(heights, tallies)
        _tally_corners(heights, tallies)
        _squash(tallies.reshape(-1), features.reshape(-1), first, features.shape[1])


@compiled
def describe_held(boxes: Integers, slots: int, moves: Integers, features: Floats) -> None:
    """After `describe`, add means over the boxes of each move's hand that it leaves waiting."""
    for row in range(OF_MAP, WITH_BUFFER):
        for k in range(len(moves)):
            features[row, k] = 0
    for k, move in enumerate(moves):
        first = move[QUERY] // slots * slots
        for other in range(first, first + slots):
            a, b, c, turns = boxes[other]
            if other == move[QUERY] or not turns:
                continue
            fit = flush = headroom = np.float32(0)
            for x, y, z in ((a, b, c), (a, c, b), (b, c, a)):
                shape = _base(x, y) * LONGEST_SIDE + z - 1
                fit = max(fit, features[COST + shape, k])
                flush = max(flush, features[WASTE + shape, k])
                headroom = max(
                    headroom, np.float32(SIDE + 1 - z) - features[LOWEST + _base(x, y), k]
                )
                if turns == 2:
                    break
            short, long, share, volume = min(a, b, c), max(a, b, c), 4 / (slots - 1), a * b * c / 32
            for rank, side in enumerate((short, a + b + c - short - long, long)):
                features[HELD_SIDES + rank * LONGEST_SIDE + side - 1, k] += share
            for i, figure in enumerate((fit, flush, np.float32(fit > 0), headroom)):
                features[HELD_FITS + 2 * i, k] += share * figure
                features[HELD_FITS + 2 * i + 1, k] += share * figure * volume
            features[HELD_FITS + 8, k] += share * volume


@compiled
def _base(a: int, b: int) -> int:
    return max(a, b) * (max(a, b) - 1) // 2 + min(a, b) - 1


@compiled
def _squash(tallies: Integers, features: Floats, first: int, columns: int) -> None:
    """Bring the tallies to a like scale, on which a shape that fits nowhere gives 0."""
    lanes = np.uint64(min(LANES, columns))  # LLVM would unroll a constant, and not vectorise it
    one = np.float32(1)
    for row in range(OF_MAP):
        source, target = np.uint64(row * LANES), np.uint64(row * columns + first)
        if row < FITS:
            rate = np.float32(0.125 if row < WASTE else 0.4)
            for lane in range(lanes):
                tally = np.float32(tallies[source + lane])
                near = np.float32(0.3) + one / (one + rate * tally)
                features[target + lane] = near * np.float32(tally < NEVER)
        elif row < LOWEST:
            for lane in range(lanes):
                features[target + lane] = np.sqrt(np.float32(tallies[source + lane]))
        else:
            for lane in range(lanes):
                features[target + lane] = tallies[source + lane]


@compiled
def _tally_fits(heights: Integers, supported: bool, room: Integers, tallies: Integers) -> None:
    """How well and how often each shape fits."""
    for i in range(SIDE + 1):
        along_x = along_y = fill(0)
        for j in range(SIDE + 1):
            store(room, STEPS_X + j * STRIDE + i, along_x)
            store(room, STEPS_Y + i * STRIDE + j, along_y)
            one, other = ORIGIN + j * STRIDE + i, ORIGIN + i * STRIDE + j
            along_x += load(heights, one) != load(heights, one - 1)
            along_y += load(heights, other) != load(heights, other - STRIDE)
    for a in range(1, LONGEST_SIDE + 1):
        for at in range((SIDE + 1 - a) * STRIDE):
            cell, earlier = load(heights, ORIGIN + at + (a - 1) * STRIDE), NEVER * (a > 1)
            store(room, STRIP_PEAKS + at, higher(load(room, STRIP_PEAKS + at) & earlier, cell))
            store(room, STRIP_SUMS + at, (load(room, STRIP_SUMS + at) & earlier) + cell)
        for b in range(1, LONGEST_SIDE + 1):
            places = _rate_places(a, b, supported, room)
            _tally_places(places, _base(a, b), room, tallies)


@compiled
def _rate_places(a: int, b: int, supported: bool, room: Integers) -> int:
    """List the places of an a x b base, from the sums for a x (b - 1). Gives their number.

    A place costs twice the volume that it buries, and one for each step that it makes.
    """
    count, earlier, far = 0, NEVER * (b > 1), a * STRIDE + b
    quarter = SMALL_PEAKS + ((a - 1) // 2 * 3 + (b - 1) // 2) * AREA
    for x in range(SIDE + 1 - a):
        for at in range(x * STRIDE, x * STRIDE + SIDE + 1 - b):
            z = higher(load(room, PEAKS + at) & earlier, load(room, STRIP_PEAKS + at + b - 1))
            total = (load(room, SUMS + at) & earlier) + load(room, STRIP_SUMS + at + b - 1)
            store(room, PEAKS + at, z)
            store(room, SUMS + at, total)
            waste, steps = z * (a * b) - total, fill(0)
            for start, side in ((STEPS_X + at, far - b), (STEPS_Y + at, b)):
                steps += load(room, start + side) - load(room, start)
                steps += load(room, start + far) - load(room, start + far - side)
            if supported:
                if a <= 3 and b <= 3:
                    store(room, SMALL_PEAKS + ((a - 1) * 3 + b - 1) * AREA + at, z)
                # It can stand only if two opposite quarters touch something.
                near, right, back = quarter + at, a // 2 * STRIDE, b // 2
                held = higher(
                    lower(load(room, near), load(room, near + right + back)),
                    lower(load(room, near + right), load(room, near + back)),
                )
                z |= 0 - (held != z)
            store(room, RESTS + count, z)
            store(room, WASTES + count, waste)
            store(room, COSTS + count, 2 * (a + b) - steps + lower(waste, 100) * 2)
            count += 1
    return count


@compiled
def _tally_places(places: int, base: int, room: Integers, tallies: Integers) -> None:
    lowest, lowest_flush = load(tallies, LOWEST + base), load(tallies, LOWEST_FLUSH + base)
    for k in range(places):
        z = load(room, RESTS + k)
        lowest = lower(lowest, z)
        lowest_flush = lower(lowest_flush, z | (0 - (load(room, WASTES + k) != 0)))
    store(tallies, LOWEST + base, lowest)
    store(tallies, LOWEST_FLUSH + base, lowest_flush)
    for c in range(LONGEST_SIDE):
        shape = base * LONGEST_SIDE + c
        cost, waste = load(tallies, COST + shape), load(tallies, WASTE + shape)
        fits, flush = load(tallies, FITS + shape), load(tallies, FLUSH + shape)
        for k in range(places):
            fit = load(room, RESTS + k) < SIDE - c
            buried = load(room, WASTES + k) | (fit - 1)
            cost, waste = lower(cost, load(room, COSTS + k) | (fit - 1)), lower(waste, buried)
            fits, flush = fits + fit, flush + (buried == 0)
        store(tallies, COST + shape, cost)
        store(tallies, WASTE + shape, waste)
        store(tallies, FITS + shape, fits)
        store(tallies, FLUSH + shape, flush)


@compiled
def _tally_levels(heights: Integers, tallies: Integers) -> None:
    for level in range(SIDE):
        free = rim = rises = feet = brows = fill(0)
        for i in range(SIDE):
            for edge in (i, i * STRIDE, (SIDE - 1) * STRIDE + i, i * STRIDE + SIDE - 1):
                rim += load(heights, ORIGIN + edge) < level + 1
            for j in range(SIDE):
                free += load(heights, ORIGIN + i * STRIDE + j) < level + 1
            for j in range(1, SIDE):
                for at, step in ((ORIGIN + i * STRIDE + j, 1), (ORIGIN + j * STRIDE + i, STRIDE)):
                    one, other = load(heights, at), load(heights, at - step)
                    low, high = lower(one, other), higher(one, other)
                    rises += high - low > level
                    feet += (low == level) & (high != low)
                    brows += (high == level + 1) & (high != low)
        store(tallies, FREE + level, free)
        store(tallies, RIM + level, rim)
        store(tallies, RISES + level, rises)
        store(tallies, FEET + level, feet)
        store(tallies, BROWS + level, brows)


@compiled
def _tally_runs(heights: Integers, tallies: Integers) -> None:
    """For each width from 1 to 4: the wells, their depth, the terraces and the ridges."""
    for width in range(1, 5):
        wells = depths = terraces = ridges = fill(0)
        for along, across in ((1, STRIDE), (STRIDE, 1)):
            for i in range(SIDE):
                for j in range(SIDE + 1 - width):
                    at = ORIGIN + i * across + j * along
                    low = high = load(heights, at)
                    for k in range(1, width):
                        cell = load(heights, at + k * along)
                        low, high = lower(low, cell), higher(high, cell)
                    before, after = load(heights, at - along), load(heights, at + width * along)
                    depth = higher(lower(before, after), high) - high
                    wells, depths = wells + (depth > 0), capped_sum(depths, depth)
                    terraces += (high == low) & (before != low) & (after != low) & (low != SIDE)
                    ridges += higher(before, after) < low
        for k, tally in enumerate((wells, depths, terraces, ridges)):
            store(tallies, RUNS + 4 * (width - 1) + k, tally)


@compiled
def _tally_corners(heights: Integers, tallies: Integers) -> None:
    """The cells' corners, by how the three cells beyond them stand."""
    nooks = peaks = stairs = under = over = even_nooks = fill(0)
    for x in range(SIDE):
        for at in range(ORIGIN + x * STRIDE, ORIGIN + x * STRIDE + SIDE):
            cell = load(heights, at)
            for dx, dy in ((-STRIDE, -1), (-STRIDE, 1), (STRIDE, -1), (STRIDE, 1)):
                one, other = load(heights, at + dx), load(heights, at + dy)
                low, high = lower(one, other), higher(one, other)
                level, opposite = (cell == low) & (cell == high), load(heights, at + dx + dy)
                nooks, peaks = capped_sum(nooks, cell < low), capped_sum(peaks, cell > high)
                stairs = capped_sum(stairs, (cell > low) & (cell < high))
                under, over = (
                    under + (level & (opposite > cell)),
                    over + (level & (opposite < cell)),
                )
                even_nooks += (cell < low) & (low == high)
    for k, tally in enumerate((nooks, peaks, stairs, under, over, even_nooks)):
        store(tallies, CORNERS + k, tally)
