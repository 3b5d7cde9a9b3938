"""Takes the place whose traits cost least, after playing the best few on with likely boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rerack_gym.pallet.compiled import Floats
from rerack_gym.pallet.packing import Move
from rerack_gym.pallet.real.traits import RECENT, by_promise, scale_of, traits_of
from rerack_gym.pallet.stack import Item, Stack

DESCRIBED = 128  # places for each box
TRIALS_AN_EFFORT = 3  # boxes placed in trial
DEPTH = 4
MISFIT_COST = 10.0


@dataclass(frozen=True)
class RealPlanner:
    prices: Floats  # of each trait
    effort: int

    def __call__(self, stack: Stack, hand: Sequence[Item], ahead: Sequence[Item]) -> Move | None:
        known = [*stack.items[-RECENT:], *ahead[:RECENT], *hand]
        scale, trials = scale_of(known), self.effort * TRIALS_AN_EFFORT
        # Equal boxes have equal options, and the oldest stands for them.
        slots = [slot for slot, item in enumerate(hand) if hand.index(item) == slot]
        depth = max(DEPTH, min(len(hand) + len(ahead) - 1, round(trials**0.5)))
        sampled = max(depth - (len(hand) + len(ahead) - 1), 0)
        roots = max(round((trials / depth) ** (0.5 if sampled else 1)), 1)
        options = [
            (rank, cost, slot, place)
            for slot in slots
            for rank, (cost, place) in enumerate(
                self._options(stack, hand[slot], scale, roots, True)
            )
        ]
        options = sorted(options, key=lambda option: option[:2])[:roots]
        if len(options) < 2:
            return Move(*options[0][2:]) if options else None
        rng = np.random.default_rng(len(stack.items))
        draws = rng.integers(len(known), size=(roots if sampled else 1, sampled))
        totals = []
        for _, cost, slot, place in options:
            after = stack.copy()
            after.add(hand[slot], place)
            waiting = [*hand[:slot], *hand[slot + 1 :], *ahead][:depth]
            cost += self._play(after, waiting, scale)
            futures = [self._play(after.copy(), [known[k] for k in row], scale) for row in draws]
            totals.append(cost + np.mean(futures))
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

    def _play(self, stack: Stack, items: Sequence[Item], scale: float) -> float:
        total = 0.0
        for item in items:
            if options := self._options(stack, item, scale, 1, False):
                total += options[0][0]
                stack.add(item, options[0][1])
            else:
                total += MISFIT_COST + self.prices[0] * stack.surface[-1, -1] / scale
        return total
