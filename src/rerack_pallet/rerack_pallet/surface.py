"""A stack as seen from above, and where a box lowered on to it comes to rest.

A surface is an array of facets: level rectangles that tile the pallet. A place is a row of a box's
lowest corner and extents, followed by the other columns named below.
"""

import numpy as np

from rerack_core.compiling import compiled
from rerack_pallet.arrays import Floats
from rerack_pallet.statics import X0, X1, Y0, Y1, Place

LEVEL = 4  # a facet's last column
X, Y, Z, LENGTH, WIDTH, HEIGHT, TURN, TOUCHED, BURIED = range(9)  # an area, then a volume


@compiled
def cover(surface: Floats, place: Place) -> Floats:
    """The surface with a box on it."""
    x0, y0, z, length, width, height = place
    x1, y1 = x0 + length, y0 + width
    facets, count = np.empty((4 * len(surface) + 1, 5)), 0
    for facet in surface:
        left, front, right, back, level = facet[X0], facet[Y0], facet[X1], facet[Y1], facet[LEVEL]
        if left < x1 and x0 < right and front < y1 and y0 < back:
            inner_left, inner_right = max(left, x0), min(right, x1)
            count = _add_facet(facets, count, (left, front, x0, back, level))
            count = _add_facet(facets, count, (x1, front, right, back, level))
            count = _add_facet(facets, count, (inner_left, front, inner_right, y0, level))
            count = _add_facet(facets, count, (inner_left, y1, inner_right, back, level))
        else:
            count = _add_facet(facets, count, (left, front, right, back, level))
    return facets[: _add_facet(facets, count, (x0, y0, x1, y1, z + height))]


@compiled
def _add_facet(facets: Floats, count: int, facet: tuple[float, ...]) -> int:
    for k in range(5):
        facets[count, k] = facet[k]
    return count + (facet[X0] < facet[X1] and facet[Y0] < facet[Y1])


@compiled
def flush_starts(surface: Floats, axis: int, side: float, room: float, most: int) -> Floats:
    """In order, where a side can start to be flush with a wall or with one of the first facets."""
    starts, count = np.empty(most + 2), 0
    for k in range(2 * len(surface) + 2):
        low, high = 0.0, room
        if k >= 2:
            low, high = surface[k // 2 - 1, X0 + axis], surface[k // 2 - 1, X1 + axis]
        start = high - side if k & 1 else low
        at = _count_below(starts[:count], start)
        if 0 <= start <= room - side and (at == count or starts[at] != start):
            for later in range(count, at, -1):
                starts[later] = starts[later - 1]
            starts[at] = start
            count += 1
            if count == most:
                break
    return starts[:count]


@compiled
def _count_below(ordered: Floats, value: float) -> int:
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < value else (low, middle)
    return low


@compiled
def survey(
    surface: Floats,
    xs: Floats,
    ys: Floats,
    size: tuple[float, float, float],
    turn: int,
    ceiling: float,
    supported: bool,
) -> Floats:
    """The places at each x and y that are under the ceiling. Coordinates are whole numbers.

    With `supported`, only those where each half of the base touches something.
    """
    length, width, height = size
    found = np.zeros((len(xs), len(ys), 3))  # the highest level, its area, and the volume below
    halves = np.zeros((len(xs), len(ys)), np.int64)
    for facet in surface:
        level = facet[LEVEL]
        first, last = _count_below(ys, facet[Y0] - width + 0.5), _count_below(ys, facet[Y1])
        for i in range(_count_below(xs, facet[X0] - length + 0.5), _count_below(xs, facet[X1])):
            left, right = max(facet[X0] - xs[i], 0.0), min(facet[X1] - xs[i], length)
            along = (2 * left < length) + 2 * (2 * right > length)
            for j in range(first, last):
                front, back = max(facet[Y0] - ys[j], 0.0), min(facet[Y1] - ys[j], width)
                area = (right - left) * (back - front)
                found[i, j, 2] += area * level
                if level > found[i, j, 0]:
                    found[i, j, 0], found[i, j, 1], halves[i, j] = level, 0.0, 0
                if level == found[i, j, 0]:
                    found[i, j, 1] += area
                    halves[i, j] |= along + 4 * (2 * front < width) + 8 * (2 * back > width)
    places, count = np.empty((len(xs) * len(ys), 9)), 0
    for i in range(len(xs)):
        for j in range(len(ys)):
            z = found[i, j, 0]
            if z + height <= ceiling and (halves[i, j] == 15 or not supported):
                buried = length * width * z - found[i, j, 2]
                row = (xs[i], ys[j], z, length, width, height, float(turn), found[i, j, 1], buried)
                for k in range(9):
                    places[count, k] = row[k]
                count += 1
    return places[:count]
