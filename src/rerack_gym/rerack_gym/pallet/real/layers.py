"""While all boxes are of one size, the first layer is finished and the others repeat it."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from rerack_gym.pallet.arrays import Floats
from rerack_gym.pallet.packing import Move
from rerack_gym.pallet.real.planner import RealPlanner
from rerack_gym.pallet.real.traits import NAMES
from rerack_gym.pallet.rules import TURNS
from rerack_gym.pallet.stack import Item, Stack
from rerack_gym.pallet.surface import Z

FLOOR_FIRST = 50.0 * (np.array(NAMES) == "depth")


def plan_layers(
    prices: Floats, stack: Stack, hand: Sequence[Item], ahead: Sequence[Item]
) -> Move | None:
    """None where the sizes differ, or no layer has room."""
    item = hand[0]
    if any(other.size != item.size for other in chain(hand, ahead, stack.items)):
        return None
    if (stack.places(item)[:, Z] == 0).any():
        return RealPlanner(prices + FLOOR_FIRST, 0)(stack, hand, ahead)
    sizes = [[item.size[side] for side in turn] for turn in TURNS[: item.turns]]
    for x0, y0, x1, y1, level in stack.surface.tolist():
        for turn, size in enumerate(sizes):
            if size[:2] == [x1 - x0, y1 - y0] and level + size[2] <= stack.room.height:
                place = np.array([x0, y0, level, *size, turn])
                if len(stack.standing(item, place[None])):
                    return Move(0, place)
    return None
