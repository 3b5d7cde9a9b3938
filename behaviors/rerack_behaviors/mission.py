"""Ticks the mission tree, and reports on it."""

import functools
import itertools
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Parallel, Selector, Sequence
from py_trees.decorators import Decorator

from rerack_behaviors.board import open_board
from rerack_behaviors.call_skill import CallSkill
from rerack_behaviors.leaves import ChooseMove, Report
from rerack_behaviors.tree import TreeParts
from rerack_behaviors.user_tree import UserTree
from rerack_core.mission import NO_DECISION, Progress, TreeRow
from rerack_core.policy import Policy
from rerack_core.skill import Goal, SkillCall, SkillClient
from rerack_core.task import Task
from rerack_core.user_code import UserCodeError, blaming

KINDS = {
    Sequence: "sequence",
    Parallel: "sequence",
    Selector: "selector",
    Decorator: "decorator",
    CallSkill: "skill",
}
TICKS_TO_FAIL = 12  # after a fatal setback; the stock tree needs 3

_mission_numbers = itertools.count(1)


class Mission:
    """Rerack's own tree, or a user's. `clock` gives the robot's time in seconds.

    A mistake in a user's tree raises UserCodeError while it is built. Later, it fails the mission.
    """

    def __init__(
        self,
        policy: Policy,
        client: SkillClient,
        clock: Callable[[], float],
        tree: UserTree | None = None,
    ) -> None:
        self.namespace = f"mission_{next(_mission_numbers)}"  # of its blackboard
        self._board = open_board(self.namespace)
        parts = TreeParts(policy, client, clock, self._board)
        self.root = tree.root(parts) if tree else parts.stock_tree()
        self._tree, self._clock = tree, clock
        self._skills = [leaf for leaf in self.root.iterate() if isinstance(leaf, CallSkill)]
        self._choosers = [leaf for leaf in self.root.iterate() if isinstance(leaf, ChooseMove)]
        self._start_s: float | None = None
        self._fatal_ticks = 0
        self._aborted: Progress | None = None

    def setup(self, **context: object) -> None:
        """Call each behaviour's `setup`, as py_trees does. On ROS 2 the context has the `node`."""
        with self._blaming():
            for behaviour in self.root.iterate():
                behaviour.setup(**context)

    def tick(self, tick_root: Callable[[], object] | None = None) -> Progress:
        """`tick_root` ticks the root in place of its own `tick_once`."""
        if self._aborted:
            return self._aborted
        try:
            with self._blaming():
                (tick_root or self.root.tick_once)()
        except UserCodeError as error:
            return self._abort(str(error))
        # A user's tree may retry a failure that nothing can mend, or pass over it.
        if (setback := self._board.setback) and setback.is_fatal:
            self._fatal_ticks += 1
            if self.root.status == Status.SUCCESS or self._fatal_ticks > TICKS_TO_FAIL:
                return self._abort(str(setback))
        return self.progress()

    def progress(self) -> Progress:
        """The tree as it stands."""
        if self._aborted:
            return self._aborted
        if self._start_s is None and self.root.status != Status.INVALID:
            self._start_s = self._clock()
        setback = self._board.setback
        has_failed = self.root.status == Status.FAILURE
        failures = sum(leaf.failures for leaf in self._skills)
        return Progress(
            robot_time_s=0.0 if self._start_s is None else self._clock() - self._start_s,
            rows=tuple(_rows(self.root, 0)),
            recoveries=failures - bool(setback and setback.is_fatal),
            failure=self._failure() if has_failed else "",
            stage=setback.leaf if has_failed and setback else "",
            decision=self._choosers[0].decision if self._choosers else NO_DECISION,
        )

    def halt(self) -> None:
        """Cancel the running skill. A later tick carries on from what the robot then observes."""
        try:
            with self._blaming():
                self.root.stop(Status.INVALID)
        except UserCodeError as error:
            self._aborted = self._aborted or _failed(self.progress(), str(error))
        for leaf in self._skills:  # whatever a user's own behaviours did to the stop
            leaf.terminate(Status.INVALID)
        self._board.attempts = {}  # the move that was cut short has not failed

    def close(self) -> None:
        """Halt, and clear the blackboard, which py_trees shares across the process."""
        self.halt()
        for behaviour in self.root.iterate():
            for board in behaviour.blackboards:
                board.unregister()
        self._board.unregister()

    def _blaming(self) -> AbstractContextManager[None]:
        return blaming(self._tree.place) if self._tree else nullcontext()

    def _abort(self, failure: str) -> Progress:
        self._aborted = _failed(self.progress(), failure)
        self.halt()
        return self._aborted

    def _failure(self) -> str:
        if (setback := self._board.setback) and setback.is_fatal:
            return str(setback)
        last = self.root.tip() or self.root
        feedback = str(last.feedback_message)
        return feedback if isinstance(last, Report) else f"{last.name}: {feedback or 'failed'}"


def outline(tree: UserTree | None = None, policy: Policy | None = None) -> Progress:
    """A tree before its first tick, with no robot. The stock one is the same for every policy."""
    policy = policy or Policy(Task((), ()), {})
    with closing(Mission(policy, _NoSkills(), float, tree)) as mission:
        return replace(mission.progress(), phase="unstarted")


def _failed(progress: Progress, failure: str) -> Progress:
    root, *others = progress.rows
    rows = [replace(row, status=row.status.replace("RUNNING", "FAILURE")) for row in others]
    root = replace(root, status="FAILURE", feedback=failure)
    return replace(progress, rows=(root, *rows), failure=failure)


class _NoSkills:
    def start(self, goal: Goal) -> SkillCall:
        raise RuntimeError("this tree is only for looking at")


@functools.cache
def _kind(behaviour_type: type) -> str:
    return next((kind for base, kind in KINDS.items() if issubclass(behaviour_type, base)), "check")


def _rows(behaviour: Behaviour, depth: int) -> Iterator[TreeRow]:
    status, kind = behaviour.status.name, _kind(behaviour.__class__)
    yield TreeRow(depth, behaviour.name, status, str(behaviour.feedback_message), kind)
    for child in behaviour.children:
        yield from _rows(child, depth + 1)
