"""The tree against skills that answer at once, and fail on demand."""

import itertools

import pytest
from py_trees.blackboard import Blackboard

from rerack_behaviors.mission import Mission
from rerack_core.geometry import Pose
from rerack_core.policy import Policy
from rerack_core.props import COURSE_PROPS
from rerack_core.skill import (
    Belief,
    Code,
    Landmark,
    NavigateToBlock,
    Outcome,
    Perceive,
    Pick,
    Place,
)
from rerack_core.task import Move, Task

TASK = Task(("red", "green", "blue"), (1, 2, 3))
GOAL = {"red": 3, "green": 1, "blue": 2}


def policy_for(goal, order=None):
    """Values every order of the goal's moves alike, or only the given one."""
    table = {}
    for colors in [order] if order else itertools.permutations(goal):
        for done in range(3):
            state = TASK.state({color: goal[color] for color in colors[:done]})
            move = Move(colors[done], goal[colors[done]])
            table.setdefault(state, {})[TASK.action(move)] = 25.0 * 2**done
    return Policy(TASK, table)


class FakeCall:
    feedback = "working"

    def __init__(self, outcome):
        self.answers, self.cancelled = iter([None, outcome]), False

    def poll(self):
        return next(self.answers)

    def cancel(self):
        self.cancelled = True


class FakeSkills:
    def __init__(self):
        self.poses = {"red": Pose(1, -0.5), "blue": Pose(1, 0), "green": Pose(1, 0.5)}
        self.poses |= {"1": Pose(-2.4, -2), "2": Pose(-2.4, 0), "3": Pose(-2.4, 2)}
        self.held, self.goals, self.calls, self.failures = "", [], [], {}
        self.misses_block = None

    def fail(self, goal, code, times=99):
        self.failures[goal] = [code] * times

    def start(self, goal):
        self.goals.append(goal)
        code = self.failures[goal].pop() if self.failures.get(goal) else Code.OK
        if code == Code.OK and isinstance(goal, Pick):
            self.held = goal.color
            del self.poses[goal.color]
        elif (code == Code.OK and isinstance(goal, Place)) or code == Code.NOT_HOLDING:
            block = self.poses.get(str(getattr(goal, "block", 0)), Pose(0, 1))
            aside_m = 0.5 if goal == Place(self.misses_block) else 0.0
            self.poses[self.held], self.held = block.compose(Pose(0.7, aside_m)), ""
        landmarks = tuple(
            Landmark.of(COURSE_PROPS[label], pose, 0.9, 0.01) for label, pose in self.poses.items()
        )
        self.calls.append(FakeCall(Outcome(code, "as told", Belief(Pose(), landmarks, self.held))))
        return self.calls[-1]

    def deliveries(self):
        return [goal.block for goal in self.goals if isinstance(goal, Place)]


@pytest.fixture
def skills():
    return FakeSkills()


def mission_on(skills, policy=None):
    return Mission(policy or policy_for(GOAL), skills, itertools.count(step=0.04).__next__)


def finish(mission):
    for _ in range(3000):
        if (progress := mission.tick()).finished:
            return progress
    pytest.fail("the mission never ends")


def succeeded(progress):
    return progress.rows[0].status == "SUCCESS"


def test_each_move_calls_the_four_skills_in_order(skills):
    progress = finish(mission_on(skills))
    assert (succeeded(progress), progress.recoveries, progress.failure) == (True, 0, "")
    assert skills.goals[1:6] == [
        Perceive(("blue", "2")),
        NavigateToBlock("blue"),
        Pick("blue"),
        NavigateToBlock("2"),
        Place(2),
    ]
    assert len(skills.goals) == 16


def test_the_policy_decides_and_the_route_only_breaks_ties(skills):
    finish(
        mission_on(skills, policy_for({"red": 1, "green": 2, "blue": 3}, ("green", "blue", "red")))
    )
    assert skills.deliveries() == [2, 3, 1]


def test_among_equal_moves_the_far_block_is_left_for_last(skills):
    skills.poses["2"] = Pose(-9, 0)
    finish(mission_on(skills))
    assert skills.deliveries()[-1] == 2


def test_a_dumbbell_on_anothers_spot_is_moved_first(skills):
    skills.poses["red"] = Pose(-1.7, 0)
    assert succeeded(finish(mission_on(skills)))
    assert skills.deliveries().index(3) < skills.deliveries().index(2)


def test_a_new_tree_carries_on_from_what_the_robot_observes_and_holds(skills):
    skills.poses["blue"], skills.held = Pose(-1.7, 0), "red"
    del skills.poses["red"]
    assert succeeded(finish(mission_on(skills)))
    assert skills.deliveries() == [3, 1]
    assert Pick("red") not in skills.goals


def test_a_missed_grasp_is_tried_again_from_docking(skills):
    skills.fail(Pick("blue"), Code.GRASP_MISSED, times=1)
    progress = finish(mission_on(skills))
    assert (succeeded(progress), progress.recoveries) == (True, 1)
    assert skills.goals[2:6] == [NavigateToBlock("blue"), Pick("blue")] * 2


def test_after_a_drop_the_robot_looks_round_and_fetches_it_again(skills):
    skills.fail(NavigateToBlock("2"), Code.NOT_HOLDING, times=1)
    assert succeeded(finish(mission_on(skills)))
    assert skills.goals[5] == Perceive()
    assert skills.goals.count(Pick("blue")) == 2


@pytest.mark.parametrize(
    ("goal", "code", "stage"),
    [
        (Perceive(("blue", "2")), Code.NOT_FOUND, "Find both"),
        (Pick("blue"), Code.GRASP_MISSED, "Pick"),
        (NavigateToBlock("2"), Code.BLOCKED, "Go to the block"),
    ],
)
def test_what_cannot_be_mended_is_named_after_the_rest_is_delivered(skills, goal, code, stage):
    skills.fail(goal, code)
    progress = finish(mission_on(skills))
    assert not succeeded(progress)
    assert "the blue dumbbell" in progress.failure
    assert code.name in progress.failure
    assert progress.stage == stage
    assert {1, 3} <= set(skills.deliveries())
    assert skills.held == ""
    assert skills.goals.count(goal) <= 8


def test_a_skills_word_is_not_taken_for_a_delivery(skills):
    skills.misses_block = 3
    progress = finish(mission_on(skills))
    assert progress.failure == "gave up on the red dumbbell [it did not stay at its block]"


def test_in_a_state_that_the_table_leaves_blank_the_plan_is_kept_to(skills):
    skills.poses["green"] = Pose(-1.7, -2)
    assert succeeded(finish(mission_on(skills, policy_for(GOAL, ("red", "green", "blue")))))
    assert sorted(skills.deliveries()) == [2, 3]


def test_a_dead_server_ends_the_mission_at_once_by_name(skills):
    skills.fail(Pick("blue"), Code.NO_SERVER)
    assert finish(mission_on(skills)).failure == "Pick: as told (NO_SERVER)"
    assert skills.goals[-1] == Pick("blue")


def test_a_busy_server_is_waited_for(skills):
    skills.fail(Pick("blue"), Code.BUSY, times=20)
    progress = finish(mission_on(skills))
    assert (succeeded(progress), progress.recoveries) == (True, 0)


def test_a_halt_cancels_the_running_skill_and_the_mission_can_go_on(skills):
    mission = mission_on(skills)
    for _ in range(6):
        for _ in range(3):
            progress = mission.tick()
        assert [row.feedback for row in progress.leaves if row.status == "RUNNING"] == ["working"]
        mission.halt()
        assert skills.calls[-1].cancelled
    assert succeeded(finish(mission))


def test_a_closed_mission_leaves_nothing_on_the_blackboard(skills):
    before = set(Blackboard.storage), set(Blackboard.clients)
    mission = mission_on(skills)
    finish(mission)
    mission.close()
    assert (set(Blackboard.storage), set(Blackboard.clients)) == before
