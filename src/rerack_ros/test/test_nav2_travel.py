"""The Travel port over a stand-in for Nav2. The real one is in bringup/test/humble."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.body import Command, JointStates, Odometry, Readings
from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS
from rerack_core.robot_model import ARM_JOINTS
from rerack_core.skill import Code
from rerack_ros.nav2.travel import travel_by_nav2
from rerack_skills.robot import Robot
from rerack_skills.stepper import SkillError

JOINTS = JointStates(0.0, dict.fromkeys((*ARM_JOINTS, "gripper_left_joint"), 0.0))


class FakeNav2:
    def __init__(self, wish=(0.26, 0.0), **answer):
        self.trips, self.wish, self.answer = [], Command(*wish), answer

    def pursue(self, trip):
        self.trips.append(trip)
        if trip:
            vars(trip).update({"accepted": True, **self.answer})

    def velocity(self):
        return self.wish


class Drive:
    def __init__(self, nav2, goal, start=(0, 0, 0), obstacles=()):
        self.odometry, self.commands = Pose(*start), []
        self.robot = Robot(
            Odometry(0.0, self.odometry, 0, 0), JOINTS, self.odometry, COURSE_PROPS, None, None
        )
        self.robot.world.obstacles = lambda _="": np.reshape(obstacles, (-1, 2))
        self.steps = travel_by_nav2(nav2, self.robot, goal)

    def run(self, period_s=0.1):
        for command in self.steps:
            self.commands.append(command)
            self.robot.time_s += period_s
            arc = command.linear_m_s * period_s, command.angular_rad_s * period_s
            self.odometry = self.odometry.driven(*arc)
            odometry = Odometry(self.robot.time_s, self.odometry, 0, 0)
            self.robot.sense(Readings(self.robot.time_s, odometry, None, None, None))


def test_the_goal_goes_in_the_odom_frame_and_is_handed_over_at_speed():
    nav2 = FakeNav2()
    drive = Drive(nav2, Pose(1, 0), start=(3, 4, math.pi / 2))
    drive.run()
    trip, cancel = nav2.trips
    assert trip.goal == pytest.approx((3, 5, math.pi / 2))
    assert cancel is None
    assert drive.robot.pose.x == pytest.approx(0.93, abs=0.02)
    assert drive.commands[-1].linear_m_s == 0.26


def test_a_cancel_reaches_nav2_and_its_commands_keep_to_the_wheels_limit():
    nav2 = FakeNav2((0.26, 1.8))
    drive = Drive(nav2, Pose(1, 0))
    command = next(drive.steps)
    drive.steps.close()
    assert nav2.trips[-1] is None
    assert command.linear_m_s + 0.1435 * command.angular_rad_s == pytest.approx(0.26, abs=0.002)


def test_nav2_cannot_drive_into_what_the_skills_see():
    wall = [(0.6, y) for y in np.arange(-3, 3, 0.02)]
    drive = Drive(FakeNav2(), Pose(1, 0), obstacles=wall)
    for _ in range(60):
        command = next(drive.steps)
        drive.odometry = drive.odometry.driven(command.linear_m_s / 10, command.angular_rad_s / 10)
        drive.robot.sense(Readings(0, Odometry(0, drive.odometry, 0, 0), None, None, None))
        assert drive.robot.model.footprint.distance(drive.robot.pose.to_local(wall)).min() > 0


@pytest.mark.parametrize(
    ("answer", "code", "words"),
    [
        ({"accepted": False}, Code.NO_SERVER, "no answer"),
        ({"fault": "rejected the goal"}, Code.NO_SERVER, "Nav2 rejected"),
        ({"arrived": False}, Code.BLOCKED, "no way"),
        ({}, Code.BLOCKED, "no headway"),
    ],
)
def test_every_wait_ends_with_its_cause(answer, code, words):
    nav2 = FakeNav2((0, 0), **answer)
    with pytest.raises(SkillError, match=words) as failure:
        Drive(nav2, Pose(5, 0)).run(period_s=0.5)
    assert (failure.value.code, nav2.trips[-1]) == (code, None)


@pytest.mark.ros
@given(st.lists(st.tuples(st.floats(-20, 20), st.floats(-20, 20)), max_size=8))
def test_the_grid_marks_each_obstacle_in_range_and_nothing_else(points):
    pytest.importorskip("rclpy")
    from rerack_ros.nav2.grid import RANGE_M, obstacle_grid

    points, robot = np.reshape(points, (-1, 2)), np.array([1.0, -2.0])
    grid = obstacle_grid(points, robot)
    origin, cell = grid.info.origin.position, grid.info.resolution
    rows, columns = np.nonzero(np.reshape(grid.data, (grid.info.height, grid.info.width)))
    centres = (np.c_[columns, rows] + 0.5) * cell + (origin.x, origin.y)
    near = points[abs(points - robot).max(axis=1, initial=0) < RANGE_M]
    is_within = abs(near[:, None] - centres).max(axis=2) <= cell / 2 + 1e-5
    assert is_within.any(axis=1).all()
    assert is_within.any(axis=0).all()
