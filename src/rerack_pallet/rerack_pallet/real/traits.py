"""Describes a place by what it does to the stack's surface.

Lengths count in `scale`, the side of a typical box, so that the traits suit any unit.
"""

from collections.abc import Sequence

import numpy as np

from rerack_core.compiling import compiled
from rerack_pallet.arrays import Floats, Integers
from rerack_pallet.stack import Item, Stack
from rerack_pallet.statics import X0, X1, Y0, Y1
from rerack_pallet.surface import BURIED, HEIGHT, LENGTH, LEVEL, TOUCHED, WIDTH, X, Y, Z

NAMES = (
    "depth",  # the height of its base
    "buried",  # the volume shut in below it
    "overhang",  # the share of its base that touches nothing
    "rise",  # how far it raises the stack's highest point
    "tallness",
    "remoteness",  # from the pallet's first corner
    "snugness",  # the share of its sides that are against a box or a wall
    "walls",  # the share of its outline that is on the pallet's
    "slivers",  # the area of gaps beside it that are too narrow for a box
    "remainders",  # the area that more boxes like it would leave in wider gaps
    "level_near",  # the area nearby that is level with its top
    "level_beside",  # whether any of that adjoins it
    "lean",  # from its centre to that of its supports
    "bridge",  # whether it rests on several facets
    "uptake",  # the share of those facets that it covers
    "lengthwise",  # whether its longer side lies along x
)
NEAR, BESIDE, NARROW = 1.0, 0.12, 0.65
RECENT = 32  # the boxes that count as typical


def scale_of(items: Sequence[Item]) -> float:
    """The size of these boxes, which traits are measured against."""
    recent = items[-RECENT:]
    return float(sum(item.size.volume for item in recent) / len(recent)) ** (1 / 3)


def traits_of(stack: Stack, places: Floats, scale: float) -> Floats:
    """A row for each place, in the order of NAMES."""
    return _traits(stack.surface, (stack.room.length, stack.room.width), places, scale)


def by_promise(places: Floats, scale: float) -> Integers:
    """First the places that are lowest and bury least, to spare describing the rest."""
    area = places[:, LENGTH] * places[:, WIDTH]
    costs = places[:, Z] + (2 * places[:, BURIED] - scale * places[:, TOUCHED]) / area
    return np.argsort(costs, kind="stable")


@compiled
def _traits(surface: Floats, room: tuple[float, float], places: Floats, scale: float) -> Floats:
    """The surface's facets are in the order of their levels."""
    traits = np.empty((len(places), len(NAMES)))
    for k in range(len(places)):
        place = places[k]
        length, width, top = place[LENGTH], place[WIDTH], place[Z] + place[HEIGHT]
        snug_x, walls_x, sliver_x, rest_x = _sides(surface, room, place, X, scale)
        snug_y, walls_y, sliver_y, rest_y = _sides(surface, room, place, Y, scale)
        near, beside, lean, bridge, uptake = _levels(surface, place, scale)
        row = (
            place[Z] / scale,
            place[BURIED] / scale**3,
            1 - place[TOUCHED] / (length * width),
            max(top - surface[-1, LEVEL], 0.0) / scale,
            place[HEIGHT] / scale,
            (place[X] + place[Y]) / (room[0] + room[1]),
            (snug_x + snug_y) / (2 * (length + width) * place[HEIGHT]),
            (walls_x + walls_y) / (2 * (length + width)),
            (sliver_x + sliver_y) / scale**2,
            (rest_x + rest_y) / scale**2,
            near,
            beside,
            lean,
            bridge,
            uptake,
            1.0 if length > width else 0.0,
        )
        for i in range(len(NAMES)):
            traits[k, i] = row[i]
    return traits


@compiled
def _sides(
    surface: Floats, room: tuple[float, float], place: Floats, axis: int, scale: float
) -> tuple[float, float, float, float]:
    """For the two faces across an axis: the area in contact, the length at walls, and the gaps."""
    across = 1 - axis
    start, extent, side = place[X + axis], place[LENGTH + axis], place[LENGTH + across]
    low, z, height = place[X + across], place[Z], place[HEIGHT]
    before, after = start, room[axis] - start - extent
    walls = side * ((before < BESIDE * scale) + (after < BESIDE * scale))
    snug = walls * height
    for k in range(len(surface) - 1, -1, -1):
        if surface[k, LEVEL] <= z:
            break
        shared = min(surface[k, X1 + across], low + side) - max(surface[k, X0 + across], low)
        if shared > 0:
            gap = start - surface[k, X1 + axis]
            if gap >= 0:
                before = min(before, gap)
            else:
                gap = surface[k, X0 + axis] - start - extent
                after = min(after, gap)
            if gap < BESIDE * scale:
                snug += shared * min(surface[k, LEVEL] - z, height)
    slivers = remainders = 0.0
    for gap in (before, after):
        if gap < min(NARROW * scale, extent, side):
            slivers += gap * side
        else:
            left = gap
            for turned in range(min(int(gap / side), 4) + 1):
                left = min(left, (gap - turned * side) % extent)
            remainders += left * side
    return snug, walls, slivers, remainders


@compiled
def _levels(surface: Floats, place: Floats, scale: float) -> tuple[float, ...]:
    """The traits that come from facets level with the box's top or its base."""
    x0, y0, z = place[X], place[Y], place[Z]
    x1, y1 = x0 + place[LENGTH], y0 + place[WIDTH]
    near = beside = lean_x = lean_y = supports = offered = 0.0
    for k in range(len(surface)):
        if surface[k, LEVEL] != z and surface[k, LEVEL] != z + place[HEIGHT]:
            continue
        left, right = max(surface[k, X0], x0), min(surface[k, X1], x1)
        front, back = max(surface[k, Y0], y0), min(surface[k, Y1], y1)
        area = (surface[k, X1] - surface[k, X0]) * (surface[k, Y1] - surface[k, Y0])
        if surface[k, LEVEL] != z:
            distance = max(left - right, front - back, 0.0) / scale
            near += area / scale**2 * max(1 - distance / NEAR, 0.0)
            if distance < 2 * BESIDE and max(right - left, back - front) > 0:
                beside = 1.0
        elif left < right and front < back and z > 0:
            share = (right - left) * (back - front) / place[TOUCHED]
            lean_x += share * ((left + right) - (x0 + x1)) / place[LENGTH]
            lean_y += share * ((front + back) - (y0 + y1)) / place[WIDTH]
            supports, offered = supports + 1, offered + area
    uptake = place[TOUCHED] / offered if supports else 1.0
    lean = abs(lean_x) + abs(lean_y)
    return near / (1 + near), beside, lean, 1.0 if supports > 1 else 0.0, uptake
