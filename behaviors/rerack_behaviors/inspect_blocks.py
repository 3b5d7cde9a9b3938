"""The leaf that has the robot look properly at blocks whose labels are uncertain."""

import math
from collections.abc import Callable

from py_trees.common import Status

from rerack_behaviors.call_skill import CallSkill
from rerack_core.props import Kind
from rerack_core.skill import Code, FloorPoint, Inspect, SkillClient

BUDGET_S_PER_BLOCK = 12.0  # time to drive a few metres for a better view
SAME_PLACE_M = 1.0  # a glimpsed block's place is about this uncertain
# The next skill would end the mission with these too. With any other, it can search by itself.
PASSED_ON = (Code.SENSOR_SILENT, Code.CANCELLED)


class InspectUncertainBlocks(CallSkill):
    """Calls Inspect if the move's block is unknown and may be a doubtful one. Never fails.

    Each place gets one inspection. Otherwise it succeeds within its tick, and calls nothing.
    """

    def __init__(
        self, name: str, namespace: str, client: SkillClient, clock: Callable[[], float]
    ) -> None:
        super().__init__(name, namespace, client, clock, lambda _: self._goal)
        self._inspected: list[FloorPoint] = []
        self._goal = Inspect((), 0.0)

    def initialise(self) -> None:
        super().initialise()
        belief = self.board.belief
        is_known = belief.find(str(self.board.move.block))
        places = [
            FloorPoint(doubt.pose.x, doubt.pose.y)
            for doubt in (() if is_known else belief.doubts)
            if doubt.kind is Kind.DESTINATION
            and all(math.dist(doubt.pose[:2], old) > SAME_PLACE_M for old in self._inspected)
        ][: Inspect.MOST_TARGETS]
        self._goal = Inspect(tuple(places), BUDGET_S_PER_BLOCK * len(places))

    def update(self) -> Status:
        if not self._goal.targets:
            return Status.SUCCESS
        setback, failures = self.board.setback, self.failures
        if super().update() == Status.RUNNING:
            return Status.RUNNING
        self._inspected += self._goal.targets
        if self.failures > failures and self.board.setback.code not in PASSED_ON:
            self.board.setback = setback
        return Status.SUCCESS
