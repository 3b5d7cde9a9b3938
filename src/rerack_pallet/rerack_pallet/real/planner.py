"""Takes the place whose traits cost least, counting the boxes that may follow it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rerack_pallet.arrays import Floats
from rerack_pallet.packing import Move
from rerack_pallet.real.traits import NAMES, RECENT, by_promise, scale_of, traits_of
from rerack_pallet.stack import Item, Stack
from rerack_pallet.surface import LEVEL

DESCRIBED = 128  # places for each box
TRIALS_AN_EFFORT = 3  # boxes placed in trial
MARGIN = 1.0  # a place that costs this much more than the best is not looked into
GUESS_WEIGHT = 0.7  # of a box that is only likely to follow, against one that is seen
MISFIT_COST = 10.0


@dataclass(frozen=True)
class RealPlanner:
    """Plans for boxes and pallets of any size, by the prices of a place's traits."""

    prices: Floats  # of each trait
    effort: int

    def __call__(self, stack: Stack, hand: Sequence[Item], ahead: Sequence[Item]) -> Move | None:
        known = [*stack.items[-RECENT:], *ahead[:RECENT], *hand]
        scale, trials = scale_of(known), self.effort * TRIALS_AN_EFFORT
        seen = len(hand) + len(ahead) - 1
        depth = min(seen or RECENT, max(round(trials**0.5), 1))
        roots = max(trials // depth, 1)
        options = [
            (rank, cost, slot, place)
            for slot, item in enumerate(hand)
            if hand.index(item) == slot  # the oldest of equal boxes stands for them
            for rank, (cost, place) in enumerate(self._options(stack, item, scale, roots, True))
        ]
        options = sorted(options, key=lambda option: option[:2])[:roots]
        if not seen:
            options = [option for option in options if option[1] < options[0][1] + MARGIN]
        if len(options) < 2:
            return Move(*options[0][2:]) if options else None
        likely, totals = _likely_next(known, depth), []
        for _, cost, slot, place in options:
            after = stack.copy()
            after.add(hand[slot], place)
            for item in [*hand[:slot], *hand[slot + 1 :], *ahead[:depth]][:depth]:
                cost += self._try(after, item, scale, keep=True)
            for item, chance in () if seen else likely:
                cost += GUESS_WEIGHT * chance * self._try(after, item, scale, keep=False)
            totals.append(cost)
        return Move(*options[int(np.argmin(totals))][2:])

    def _options(
        self, stack: Stack, item: Item, scale: float, most: int, thorough: bool
    ) -> list[tuple[float, Floats]]:
        """The cheapest places that stand. `thorough` looks everywhere before it gives none."""
        places = stack.places(item)
        if len(places) > DESCRIBED:
            places = places[by_promise(places, scale)[:DESCRIBED]]
        costs = traits_of(stack, places, scale) @ self.prices
        best = stack.standing(item, places, np.argsort(costs, kind="stable"), most)
        if thorough and not len(best):
            places = stack.places(item, thorough=True)
            places = places[stack.standing(item, places, by_promise(places, scale), DESCRIBED)]
            costs = traits_of(stack, places, scale) @ self.prices
            best = np.argsort(costs, kind="stable")[:most]
        return [(costs[k], places[k]) for k in best]

    def _try(self, stack: Stack, item: Item, scale: float, keep: bool) -> float:
        """The cost of the box's best place."""
        for cost, place in self._options(stack, item, scale, 1, False):
            if keep:
                stack.add(item, place)
            return cost
        return MISFIT_COST + self.prices[NAMES.index("depth")] * stack.surface[-1, LEVEL] / scale


def _likely_next(known: Sequence[Item], most: int) -> list[tuple[Item, float]]:
    """The last box again, as often as boxes have repeated, or one of the commonest so far."""
    again = (1 + sum(one == other for one, other in pairwise(known))) / (len(known) + 1)
    others = Counter(item for item in reversed(known) if item != known[-1]).most_common(most - 1)
    total = sum(count for _, count in others)
    return [(known[-1], again), *((item, (1 - again) * count / total) for item, count in others)]
