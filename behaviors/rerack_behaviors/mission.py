"""Ticks the mission tree, and reports on it."""

import itertools
from collections.abc import Callable, Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from rerack_behaviors.board import open_board
from rerack_behaviors.call_skill import CallSkill
from rerack_behaviors.tree import build_tree
from rerack_core.mission import Progress, TreeRow
from rerack_core.policy import Policy
from rerack_core.props import COURSE_SIZES, PropSizes
from rerack_core.skill import SkillClient

_mission_numbers = itertools.count(1)


class Mission:
    """`clock` gives the robot's time in seconds."""

    def __init__(
        self,
        policy: Policy,
        client: SkillClient,
        clock: Callable[[], float],
        sizes: PropSizes = COURSE_SIZES,
    ) -> None:
        namespace = f"mission_{next(_mission_numbers)}"
        self._board = open_board(namespace)
        self.root = build_tree(policy, client, clock, sizes.spot_m, namespace)
        self._skills = [leaf for leaf in self.root.iterate() if isinstance(leaf, CallSkill)]
        self._clock = clock
        self._start_s: float | None = None

    def tick(self) -> Progress:
        self.root.tick_once()
        return self.progress()

    def progress(self) -> Progress:
        if self._start_s is None:
            self._start_s = self._clock()
        setback = self._board.setback
        has_failed = self.root.status == Status.FAILURE
        failures = sum(leaf.failures for leaf in self._skills)
        return Progress(
            robot_time_s=self._clock() - self._start_s,
            rows=tuple(_rows(self.root, 0)),
            recoveries=failures - bool(setback and setback.is_fatal),
            failure=self.root.children[-1].feedback_message if has_failed else "",
            stage=setback.leaf if has_failed and setback else "",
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


def _rows(behaviour: Behaviour, depth: int) -> Iterator[TreeRow]:
    yield TreeRow(depth, behaviour.name, behaviour.status.name, behaviour.feedback_message)
    for child in behaviour.children:
        yield from _rows(child, depth + 1)
