"""Moves the hand through a controller's keyframes."""

from collections.abc import Iterable, Iterator

from rerack_gym.gesture.actuators import Angles
from rerack_gym.gesture.controller import Controller, checked_targets
from rerack_gym.gesture.hand import Hand

STEPS, LIMIT_STEPS = 200, 5000
HOLD_S = 0.6  # the joints lag their targets, so a sign takes about this long to form


def play(hand: Hand, controller: Controller, signs: Iterable[str], steps: int) -> Iterator[str]:
    """Yields the sign being made, after each physics step. Raises InputError."""
    for sign in signs:
        for frame in range(controller.signs[sign]):
            for _ in glide(hand, checked_targets(controller, sign, frame, hand.pose), steps):
                yield sign
        for _ in glide(hand, hand.targets, round(HOLD_S / hand.step_s)):
            yield sign


def glide(hand: Hand, targets: Angles, steps: int) -> Iterator[None]:
    """Move the targets in a straight line from where they are."""
    start = hand.targets
    change = (targets - start) / steps
    for step in range(1, steps + 1):
        hand.step(start + step * change)
        yield
