"""The one leaf that runs any skill, in this process or through its action."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from py_trees.common import Status

from rerack_behaviors.board import Leaf
from rerack_core.skill import Code, Goal, SkillCall, SkillClient
from rerack_core.task import Move
from rerack_core.user_code import blaming

# No remedy in the tree helps with these, so they end the mission.
FATAL = (Code.NO_SERVER, Code.SENSOR_SILENT, Code.INTERNAL, Code.BAD_GOAL, Code.CANCELLED)
# The goal of a tree that has just died is cancelled within this time.
BUSY_PATIENCE_S = 10.0


@dataclass(frozen=True)
class Setback:
    """A skill's failure, with the name of the leaf that called it."""

    leaf: str
    goal: Goal
    code: Code
    message: str

    @property
    def is_fatal(self) -> bool:
        """Whether it ends the mission."""
        return self.code in FATAL

    def __str__(self) -> str:
        return f"{self.leaf}: {self.message} ({self.code.name})"


class CallSkill(Leaf):
    """Makes its goal from the current move, and cancels it when interrupted.

    `answer` is what the skill last answered, if it is one that answers.
    """

    def __init__(
        self,
        name: str,
        namespace: str,
        client: SkillClient,
        clock: Callable[[], float],
        goal_for: Callable[[Move], Goal],
    ) -> None:
        super().__init__(name, namespace, reads=("move",), writes=("belief", "setback"))
        self._client, self._clock, self._goal_for = client, clock, goal_for
        self._call: SkillCall | None = None
        self._started_s = 0.0
        self._sent = Goal()
        self.defined_at = ""  # the file and line, in a user's own tree
        self.failures = 0
        self.answer: Any = None

    def initialise(self) -> None:
        self._started_s = self._clock()
        self.feedback_message = ""

    def update(self) -> Status:
        if self.board.setback and self.board.setback.is_fatal:
            return Status.FAILURE
        if self._call is None:
            self._sent = self._next_goal()
            self._call = self._client.start(self._sent)
        outcome = self._call.poll()
        if outcome is None:
            self.feedback_message = self._call.feedback
            return Status.RUNNING
        self._call = None
        self.board.belief = outcome.belief or self.board.belief
        self.feedback_message = outcome.message
        if outcome.code == Code.OK:
            self.answer = outcome.answer
            return Status.SUCCESS
        if outcome.code == Code.BUSY and self._clock() - self._started_s < BUSY_PATIENCE_S:
            return Status.RUNNING
        self.failures += 1
        self.feedback_message += f" ({outcome.code.name})"
        is_mistake = self.defined_at and outcome.code in (Code.BAD_GOAL, Code.NO_SERVER)
        message = f"{self.defined_at}: {outcome.message}" if is_mistake else outcome.message
        self.board.setback = Setback(self.name, self._sent, outcome.code, message)
        return Status.FAILURE

    def terminate(self, new_status: Status) -> None:
        if self._call is not None:
            self._call.cancel()
            self._call = None

    def _next_goal(self) -> Goal:
        if not self.defined_at:
            return self._goal_for(self.board.move)
        from rerack_core.plain_json import as_received

        with blaming(self.defined_at):
            if not isinstance(goal := self._goal_for(self.board.move), Goal):
                raise TypeError(f"{goal!r:.60} is no goal. Return one such as rerack.Pick('red')")
            return as_received(goal, type(goal))
