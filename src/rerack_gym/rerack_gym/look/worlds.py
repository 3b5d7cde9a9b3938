"""A batch of episodes under either version's rules."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rerack_core.errors import InputError
from rerack_gym.look.versions import MOST_STEPS, version_of


class Worlds:
    """`start` them, then `step` until all have `ended`. The arrays are overwritten in place.

    `targets` and `budget` fix what the rules would otherwise choose. Raises InputError.
    """

    def __init__(
        self, version: int, count: int, targets: int | None = None, budget: int | None = None
    ) -> None:
        self.version, self.rules = version, version_of(version).rules
        self._settings = (
            _checked("targets", targets, self.rules.MOST_TARGETS),
            _checked("steps of budget", budget, MOST_STEPS),
        )
        self.truths: NDArray[Any] = np.zeros(count, self.rules.WORLD)
        self.observations = np.zeros((count, self.rules.OBSERVED), np.float32)
        self.rewards = np.zeros(count)
        self.ended = np.ones(count, bool)

    def start(self, seeds: NDArray[np.uint64], which: NDArray[np.intp] | None = None) -> None:
        which = np.arange(len(self.truths)) if which is None else which
        if len(seeds) != len(which):
            raise ValueError(f"{len(seeds)} seeds for {len(which)} worlds. Give one each.")
        self.ended[which] = False
        self.rules.start(self.truths, which, seeds, *self._settings, self.observations)

    def step(self, actions: ArrayLike) -> None:
        """A row of speed and turn for each world. Values past -1 and 1 count as those."""
        actions = np.ascontiguousarray(actions, np.float32)
        if actions.shape != (len(self.truths), 2) or not np.isfinite(actions).all():
            raise ValueError("an action is two finite numbers, speed and turn, for each world")
        self.rules.step(self.truths, actions, self.observations, self.rewards, self.ended)


def _checked(name: str, value: object, most: int) -> int:
    if value is None:
        return 0
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise InputError(f"cannot run with {value!r:.20} {name}. Give 1 to {most:,}.")
    return int(value)
