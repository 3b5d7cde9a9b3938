"""The leaf that calls Inspect, against a skill that answers as told."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from py_trees.common import Status

from rerack_behaviors.board import open_board
from rerack_behaviors.inspect_blocks import InspectUncertainBlocks
from rerack_behaviors.mission import outline
from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS
from rerack_core.skill import Belief, Code, Inspect, Landmark, Outcome
from rerack_core.task import Move

THREE = Landmark.of(COURSE_PROPS["3"], Pose(3, 0), 0.9, 0.01)
GLIMPSED_BLOCK = Landmark.of(COURSE_PROPS["8"], Pose(-2, 1), 0.5, 0.3)
GLIMPSED_DUMBBELL = Landmark.of(COURSE_PROPS["blue"], Pose(1, 1), 0.5, 0.3)


class Stage:
    def __init__(self, landmarks, doubts, code=Code.OK):
        self.board, self.goals, self.code = open_board("doubts"), [], code
        self.board.belief, self.board.move = Belief(Pose(), landmarks, "", doubts), Move("red", 3)
        self.leaf = InspectUncertainBlocks("Inspect", "doubts", self, float)

    def start(self, goal):
        self.goals.append(goal)
        return SimpleNamespace(poll=iter([None, Outcome(self.code)]).__next__, feedback="")

    def tick(self):
        self.leaf.tick_once()
        return self.leaf.status

    def close(self):
        self.leaf.board.unregister()
        self.board.unregister()


def test_the_mission_has_the_leaf_before_its_search():
    names = [row.name for row in outline().rows]
    assert names.index("Inspect doubtful blocks") + 1 == names.index("Find both")


@pytest.mark.parametrize(
    ("landmarks", "doubts"), [((THREE,), (GLIMPSED_BLOCK,)), ((), ()), ((), (GLIMPSED_DUMBBELL,))]
)
def test_it_takes_no_time_unless_the_wanted_block_may_be_a_doubtful_one(landmarks, doubts):
    with closing(Stage(landmarks, doubts)) as stage:
        assert stage.tick() == Status.SUCCESS
        assert stage.goals == []


def test_a_doubtful_block_is_inspected_once():
    with closing(Stage((), (GLIMPSED_BLOCK, GLIMPSED_DUMBBELL))) as stage:
        assert [stage.tick() for _ in range(3)] == [Status.RUNNING, Status.SUCCESS, Status.SUCCESS]
        assert stage.goals == [Inspect(((-2, 1),), 12.0)]


@pytest.mark.parametrize(
    ("code", "is_passed_on"),
    [(Code.NO_SERVER, False), (Code.BLOCKED, False), (Code.CANCELLED, True)],
)
def test_a_failed_inspection_leaves_the_search_to_go_on(code, is_passed_on):
    with closing(Stage((), (GLIMPSED_BLOCK,), code)) as stage:
        assert [stage.tick(), stage.tick()] == [Status.RUNNING, Status.SUCCESS]
        assert (stage.board.setback is not None) == is_passed_on
