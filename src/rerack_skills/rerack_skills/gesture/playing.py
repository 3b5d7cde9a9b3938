"""Moves the hand through a controller's keyframes."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from rerack_skills.gesture.actuators import Angles
from rerack_skills.gesture.controller import Controller, checked_targets

STEPS, LIMIT_STEPS = 200, 5000
HOLD_S = 0.6  # the joints lag their targets, so a sign takes about this long to form


class HandPort(Protocol):
    """A hand that is stepped in time, such as rerack_gym's simulated one."""

    step_s: float

    @property
    def pose(self) -> Angles:
        """Where the actuators are."""

    @property
    def targets(self) -> Angles:
        """Where they were last told to go."""

    def step(self, targets: Angles, steps: int = 1) -> None:
        """Move towards these targets for so many times `step_s`."""


def play(hand: HandPort, controller: Controller, signs: Iterable[str], steps: int) -> Iterator[str]:
    """Yields the sign being made, after each physics step. Raises InputError."""
    for sign in signs:
        for frame in range(controller.signs[sign]):
            for _ in glide(hand, checked_targets(controller, sign, frame, hand.pose), steps):
                yield sign
        for _ in glide(hand, hand.targets, round(HOLD_S / hand.step_s)):
            yield sign


def glide(hand: HandPort, targets: Angles, steps: int) -> Iterator[None]:
    """Move the targets in a straight line from where they are."""
    start = hand.targets
    change = (targets - start) / steps
    for step in range(1, steps + 1):
        hand.step(start + step * change)
        yield
