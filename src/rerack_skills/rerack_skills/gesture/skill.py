"""The Gesture skill: a hand that makes one goal's signs at a time."""

import logging
from collections.abc import Iterator

from rerack_core.errors import InputError
from rerack_core.skill import Call, Code, Gesture, Goal, Outcome
from rerack_skills.gesture.controller import Controller, find_signs
from rerack_skills.gesture.playing import LIMIT_STEPS, STEPS, HandPort, play

LIMIT_SIGNS = 1000
LONGEST_STEP_S = 0.25  # when the clock jumps further, the hand does not


class GestureHost:
    """A SkillClient. Call `step` at 25 Hz or more, whether or not a goal is running."""

    def __init__(self, hand: HandPort, controller: Controller, steps: int = STEPS) -> None:
        if not 0 < steps <= LIMIT_STEPS:
            raise InputError(f"steps is {steps}. Give 1 to {LIMIT_STEPS:,}.")
        self.hand, self._controller, self._steps = hand, controller, steps
        self._call: Call | None = None
        self._playing: Iterator[str] = iter(())
        self._clock_s: float | None = None

    def start(self, goal: Goal) -> Call:
        self._end_if_cancelled()
        if not isinstance(goal, Gesture):
            return _refused(goal, Code.NO_SERVER, f"the hand has no {type(goal).__name__} skill")
        if self._call:
            return _refused(goal, Code.BUSY, "Gesture is running")
        if not 0 < len(goal.signs) <= LIMIT_SIGNS or not 0 <= goal.steps <= LIMIT_STEPS:
            limits = f"give 1 to {LIMIT_SIGNS:,} signs, and 0 to {LIMIT_STEPS:,} steps"
            return _refused(goal, Code.BAD_GOAL, limits)
        try:
            signs = find_signs(self._controller, goal.signs)
        except InputError as error:
            return _refused(goal, Code.BAD_GOAL, str(error))
        self._call = Call(goal)
        self._playing = play(self.hand, self._controller, signs, goal.steps or self._steps)
        return self._call

    def step(self, time_s: float) -> None:
        """Bring the physics up to this time."""
        self._end_if_cancelled()
        since_s = time_s if self._clock_s is None else self._clock_s
        since_s = min(max(since_s, time_s - LONGEST_STEP_S), time_s + self.hand.step_s)
        due = max(round((time_s - since_s) / self.hand.step_s), 0)
        self._clock_s = since_s + due * self.hand.step_s
        while due and self._call:
            self._advance(self._call)
            due -= 1
        if due:
            self.hand.step(self.hand.targets, due)

    def _advance(self, call: Call) -> None:
        try:
            call.feedback = f"signing {next(self._playing)}"
        except StopIteration:
            self._end(Outcome(Code.OK, "signed"))
        except Exception as error:  # a fault in a user's controller ends the goal, not the host
            logging.getLogger(__name__).exception("the controller failed")
            self._end(Outcome(Code.INTERNAL, f"{type(error).__name__}: {error}"))

    def _end_if_cancelled(self) -> None:
        if self._call and self._call.is_cancelled:
            self.hand.step(self.hand.pose)  # the targets run ahead of the joints
            self._end(Outcome(Code.CANCELLED, "cancelled"))

    def _end(self, outcome: Outcome) -> None:
        assert self._call
        self._call.outcome, self._call = outcome, None


def _refused(goal: Goal, code: Code, message: str) -> Call:
    return Call(goal, outcome=Outcome(code, message))
