"""Ticks the mission tree, and reports on it."""

import functools
import itertools
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence
from py_trees.decorators import Decorator

from rerack_behaviors.board import open_board
from rerack_behaviors.call_skill import CallSkill
from rerack_behaviors.leaves import ChooseMove
from rerack_behaviors.tree import build_tree
from rerack_core.mission import Progress, TreeRow
from rerack_core.policy import Policy
from rerack_core.skill import Goal, SkillCall, SkillClient
from rerack_core.task import Task

KINDS = {Sequence: "sequence", Selector: "selector", Decorator: "decorator", CallSkill: "skill"}

_mission_numbers = itertools.count(1)


class Mission:
    """`clock` gives the robot's time in seconds."""

    def __init__(
        self,
        policy: Policy,
        client: SkillClient,
        clock: Callable[[], float],
    ) -> None:
        self.namespace = f"mission_{next(_mission_numbers)}"  # of its blackboard
        self._board = open_board(self.namespace)
        self.root = build_tree(policy, client, clock, self.namespace)
        self._skills = [leaf for leaf in self.root.iterate() if isinstance(leaf, CallSkill)]
        self._chooser = next(leaf for leaf in self.root.iterate() if isinstance(leaf, ChooseMove))
        self._clock = clock
        self._start_s: float | None = None

    def tick(self) -> Progress:
        self.root.tick_once()
        return self.progress()

    def progress(self) -> Progress:
        if self._start_s is None and self.root.status != Status.INVALID:
            self._start_s = self._clock()
        setback = self._board.setback
        has_failed = self.root.status == Status.FAILURE
        failures = sum(leaf.failures for leaf in self._skills)
        return Progress(
            robot_time_s=0.0 if self._start_s is None else self._clock() - self._start_s,
            rows=tuple(_rows(self.root, 0)),
            recoveries=failures - bool(setback and setback.is_fatal),
            failure=self.root.children[-1].feedback_message if has_failed else "",
            stage=setback.leaf if has_failed and setback else "",
            decision=self._chooser.decision,
        )

    def halt(self) -> None:
        """Cancel the running skill. A later tick carries on from what the robot then observes."""
        self.root.stop(Status.INVALID)
        self._board.attempts = {}  # the move that was cut short has not failed

    def close(self) -> None:
        """Halt, and clear the blackboard, which py_trees shares across the process."""
        self.halt()
        for behaviour in self.root.iterate():
            for board in behaviour.blackboards:
                board.unregister()
        self._board.unregister()


def outline() -> Progress:
    """The tree before its first tick. It is the same for every task, and needs no robot."""
    with closing(Mission(Policy(Task((), ()), {}), _NoSkills(), float)) as mission:
        return replace(mission.progress(), phase="unstarted")


class _NoSkills:
    def start(self, goal: Goal) -> SkillCall:
        raise RuntimeError("this tree is only for looking at")


@functools.cache
def _kind(behaviour_type: type) -> str:
    return next((kind for base, kind in KINDS.items() if issubclass(behaviour_type, base)), "check")


def _rows(behaviour: Behaviour, depth: int) -> Iterator[TreeRow]:
    status, kind = behaviour.status.name, _kind(behaviour.__class__)
    yield TreeRow(depth, behaviour.name, status, behaviour.feedback_message, kind)
    for child in behaviour.children:
        yield from _rows(child, depth + 1)
