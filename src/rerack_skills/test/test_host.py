import math
from dataclasses import replace

import pytest

from rerack_core.body import Command
from rerack_core.skill import Code, NavigateToBlock, Perceive, Pick, Place
from rerack_skills import host
from rerack_skills.stepper import STAND_STILL


def docked_at_red(paper, distance_m=0.23):
    paper.posts = [(distance_m, 0.0)]
    paper.step()
    paper.world.put_down(paper.host.robot.props["red"], paper.posts[0])


def test_with_no_goal_the_robot_stands_still(paper):
    assert paper.step() == Command()


def test_a_cancel_stops_the_base_and_the_arm_on_the_next_step(paper):
    call = paper.host.start(Perceive())
    assert paper.step().angular_rad_s > 1
    call.cancel()
    stop = paper.step()
    assert (stop.linear_m_s, stop.angular_rad_s) == (0, 0)
    assert stop.arm.positions[-1] == pytest.approx(paper.arm)
    assert call.poll().code == Code.CANCELLED


def test_a_second_goal_is_refused_unless_the_first_is_cancelled(paper):
    first = paper.host.start(Perceive())
    assert paper.host.start(Perceive()).poll().code == Code.BUSY
    first.cancel()
    assert paper.outcome_of(Perceive()).code == Code.OK


@pytest.mark.parametrize(
    ("goal", "code"),
    [
        (Perceive(("red", "mauve")), Code.BAD_GOAL),
        (NavigateToBlock("10"), Code.BAD_GOAL),
        (Pick("3"), Code.BAD_GOAL),
        (Place(-1), Code.BAD_GOAL),
        (NavigateToBlock(" Red"), Code.NOT_FOUND),
        (Pick("red"), Code.NOT_FOUND),
        (Place(1), Code.NOT_HOLDING),
    ],
)
def test_a_goal_that_cannot_begin_fails_with_no_motion(paper, goal, code):
    assert paper.outcome_of(goal).code == code
    assert (*paper.pose, *paper.arm) == (0,) * 7


@pytest.mark.parametrize(
    ("field", "name"),
    [("scan", "lidar"), ("odometry", "odometry"), ("joints", "joint states"), ("view", "camera")],
)
def test_a_sensor_that_never_speaks_is_named(paper, field, name):
    outcome = paper.outcome_of(Perceive(), change=lambda r: replace(r, **{field: None}))
    assert outcome.code == Code.SENSOR_SILENT
    assert name in outcome.message
    assert paper.pose == (0, 0, 0)


@pytest.mark.parametrize("ranges", [[], [0.0] * 360, [math.nan] * 360])
def test_a_blind_lidar_stops_the_base_within_half_a_second_until_it_sees_again(paper, ranges):
    paper.host.start(Perceive())
    paper.step()
    paper.ranges = ranges
    assert [paper.step() for _ in range(25)][11:] == [STAND_STILL] * 14
    paper.ranges = None
    assert paper.step().angular_rad_s > 1


@pytest.mark.parametrize(
    ("stop_m", "code", "held"),
    [(0.0044, Code.OK, "red"), (-0.01, Code.GRASP_MISSED, ""), (0.019, Code.ARM_STUCK, "")],
)
def test_a_stall_on_the_handle_is_the_only_good_grasp(paper, stop_m, code, held):
    docked_at_red(paper)
    paper.finger_stop_m = stop_m
    outcome = paper.outcome_of(Pick("red"))
    assert (outcome.code, outcome.belief.held) == (code, held)


def test_a_dumbbell_out_of_reach_is_refused_before_the_arm_moves(paper):
    docked_at_red(paper, distance_m=0.5)
    assert paper.outcome_of(Pick("red")).code == Code.OUT_OF_REACH
    assert tuple(paper.arm) == (0, 0, 0, 0)


def test_a_skill_that_crashes_or_never_ends_fails_and_the_host_goes_on(paper, monkeypatch):
    def crash(robot, goal):
        yield Command(0.2)
        raise ValueError("oops")

    def drive_for_ever(robot, goal):
        while True:
            yield Command(0.2)

    monkeypatch.setitem(host.ROBOT_SKILLS, Pick, host.Skill(crash, 5.0))
    monkeypatch.setitem(host.ROBOT_SKILLS, Place, host.Skill(drive_for_ever, 1.0))
    assert paper.outcome_of(Pick("red")).message == "ValueError: oops"
    assert paper.outcome_of(Place(1)).code == Code.TIMEOUT
    assert paper.step() == STAND_STILL
