"""Makes the planner for a method, from the shipped policies or a user's own."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rerack_core.errors import InputError
from rerack_core.trained_policy import PolicyFile, load_policy
from rerack_pallet import statics
from rerack_pallet.arrays import Floats
from rerack_pallet.grid import features
from rerack_pallet.grid.planner import GridPlanner, is_on_grid
from rerack_pallet.grid.value import Value
from rerack_pallet.heuristics import HEURISTICS
from rerack_pallet.packing import Move, Planner
from rerack_pallet.real.layers import are_of_one_size, plan_layers
from rerack_pallet.real.planner import RealPlanner
from rerack_pallet.real.traits import NAMES
from rerack_pallet.rules import SETTINGS
from rerack_pallet.sac.planner import INPUTS, SacPlanner
from rerack_pallet.stack import Item, Stack
from rerack_pallet.task import SHIPPED, TASK

DEFAULT_EFFORT = 10
LIMIT_EFFORT = 5000


def make_planner(
    method: str = "learned", effort: int = DEFAULT_EFFORT, policy: Path | None = None
) -> Planner:
    """The method is "learned", "sac", "dbl" or "hm". A policy file brings its own."""
    if not 0 <= effort <= LIMIT_EFFORT:
        raise InputError(f"effort: give a number from 0 to {LIMIT_EFFORT:,}.")
    if policy:
        file = load_policy(policy, TASK)
        match file.settings.get("method", str):
            case "value":
                return LearnedPlanner(effort, value=_value(file))
            case "prices":
                return LearnedPlanner(effort, prices=file.array("prices", len(NAMES)).astype(float))
            case "sac":
                return _sac(file)
            case other:
                file.settings.fail("method", f"{other!r:.40} is not known")
    if method == "learned":
        return LearnedPlanner(effort)
    return _plan_by_shipped_sac if method == "sac" else HEURISTICS[method]


@dataclass(frozen=True)
class LearnedPlanner:
    """Uses a value network as long as the stack and the hand allow, and else the traits' prices."""

    effort: int
    value: Value | None = None  # None for the shipped one that is nearest to the job
    prices: Floats | None = None

    def __call__(self, stack: Stack, hand: Sequence[Item], ahead: Sequence[Item]) -> Move | None:
        prices = _shipped_prices() if self.prices is None else self.prices
        on_grid = is_on_grid(stack, hand)
        if are_of_one_size(stack, hand, ahead):
            first, placed = (*stack.items[:1], *hand)[0], len(stack.items)
            plan = plan_layers(stack.room, stack.rule, first)
            if placed < len(plan) and stack.takes(hand[0], plan[placed]):
                return Move(0, plan[placed])
            # Any further box that a search squeezed in, the plan with more freedom might lack.
            if placed == len(plan) and first.turns == 2 and {*stack.items, *hand} == {first}:
                return None
        if not on_grid:
            return RealPlanner(prices, self.effort)(stack, hand, ahead)
        name = "setting1" if not _is_free(stack, hand) else "buffer" if hand[1:] else "setting2"
        return GridPlanner(self.value or _shipped_value(name), self.effort)(stack, hand, ahead)


def _is_free(stack: Stack, hand: Sequence[Item]) -> bool:
    """Whether the job is like setting 2."""
    return stack.rule == statics.NONE and any(item.turns == 6 for item in hand)


def _value(file: PolicyFile) -> Value:
    if (setting := file.settings.get("setting", int)) not in SETTINGS:
        file.settings.fail("setting", "expected 1, 2 or 3")
    buffered = file.settings.get("buffer", int) > 1
    network = file.network("value", (features.WITH_BUFFER if buffered else features.OF_MAP,), (1,))
    return Value(network, SETTINGS[setting].stability != "none", buffered)


def _sac(file: PolicyFile) -> SacPlanner:
    return SacPlanner(file.network("actor", (INPUTS,), (1,)))


@functools.cache
def _shipped_value(name: str) -> Value:
    return _value(load_policy(SHIPPED / f"{name}.npz", TASK))


@functools.cache
def _shipped_sac(name: str) -> SacPlanner:
    return _sac(load_policy(SHIPPED / f"{name}.npz", TASK))


@functools.cache
def _shipped_prices() -> Floats:
    return load_policy(SHIPPED / "real.npz", TASK).array("prices", len(NAMES))


def _plan_by_shipped_sac(stack: Stack, hand: Sequence[Item], ahead: Sequence[Item]) -> Move | None:
    return _shipped_sac("sac2" if _is_free(stack, hand) else "sac1")(stack, hand, ahead)
