"""What the actor sees, and the trained actor as a planner."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rerack_core.network import Network
from rerack_pallet.arrays import Floats
from rerack_pallet.packing import Move
from rerack_pallet.real.traits import NAMES, RECENT, by_promise, scale_of, traits_of
from rerack_pallet.stack import Item, Stack
from rerack_pallet.statics import X0, X1, Y0, Y1
from rerack_pallet.surface import HEIGHT, LEVEL, Z

ACTIONS = 32
INPUTS = len(NAMES) + 4


def observe(stack: Stack, item: Item) -> tuple[Floats, Floats]:
    """Up to ACTIONS legal places, and a row of inputs for each."""
    scale = scale_of([*stack.items[-RECENT:], item])
    for thorough in (False, True):
        places = stack.places(item, thorough)
        places = places[stack.standing(item, places, by_promise(places, scale), ACTIONS)]
        if len(places):
            break
    facets, room = stack.surface, stack.room
    areas = (facets[:, X1] - facets[:, X0]) * (facets[:, Y1] - facets[:, Y0])
    rows = np.empty((len(places), INPUTS), np.float32)
    rows[:, : len(NAMES)] = traits_of(stack, places, scale)
    rows[:, -4] = (places[:, Z] + places[:, HEIGHT]) / room.height
    rows[:, -3] = 3 * areas @ facets[:, LEVEL] / room.volume
    rows[:, -2] = facets[-1, LEVEL] / room.height
    rows[:, -1] = 10 * item.size.volume / room.volume
    return places, rows


@dataclass(frozen=True)
class SacPlanner:
    """Takes the actor's likeliest place for the oldest box that has one."""

    actor: Network

    def __call__(self, stack: Stack, hand: Sequence[Item], _: Sequence[Item]) -> Move | None:
        for slot, item in enumerate(hand):
            places, rows = observe(stack, item)
            if len(places):
                return Move(slot, places[self.actor(rows).argmax()])
        return None
