"""The usual baselines, over every cell of a grid or every edge of a real stack."""

from collections.abc import Callable, Sequence

import numpy as np

from rerack_pallet.arrays import Floats
from rerack_pallet.packing import Move, Planner
from rerack_pallet.stack import Item, Stack
from rerack_pallet.surface import BURIED, HEIGHT, LENGTH, WIDTH, X, Y, Z


def least(keys: Callable[[Floats], tuple[Floats, ...]]) -> Planner:
    """Takes the place that stands with the least keys, which it makes from the places' columns."""

    def plan(stack: Stack, hand: Sequence[Item], _: Sequence[Item]) -> Move | None:
        options = []
        for slot, item in enumerate(hand):
            places = stack.places(item, thorough=True)
            ranks = np.array(keys(places.T))
            for best in stack.standing(item, places, np.lexsort(ranks[::-1]), 1):
                options.append((ranks[:, best].tolist(), slot, places[best]))
        return Move(*min(options)[1:]) if options else None

    return plan


def _buried(place: Floats) -> Floats:
    return np.round(place[BURIED] / (place[LENGTH] * place[WIDTH] * place[HEIGHT]), 9)


# Each has the best of several ways to break ties.
HEURISTICS = {
    "dbl": least(lambda p: (p[Z], p[X], p[Y], p[LENGTH], p[WIDTH])),
    "hm": least(lambda p: (_buried(p), p[Z], p[X] + p[Y], p[LENGTH], p[WIDTH])),
}
