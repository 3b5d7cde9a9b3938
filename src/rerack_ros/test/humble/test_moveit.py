"""The real moveit_py, in its own process, asked as the skills ask it."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from rerack_core.body import JointStates, Odometry
from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS
from rerack_core.robot_model import ARM_JOINTS
from rerack_core.skill import Code
from rerack_skills.arm import motions
from rerack_skills.robot import Robot
from rerack_skills.stepper import SkillError

pytestmark = pytest.mark.humble

DOMAIN = 39
OPEN_M, GRIPPING_M = 0.019, 0.0044


class Asker:
    def __init__(self, *parameters):
        import rclpy
        from rclpy.executors import SingleThreadedExecutor

        from rerack_ros.moveit.client import MoveItPlanner

        command = [sys.executable, "-m", "rerack_ros.moveit.planner_node", "--ros-args"]
        self.process = subprocess.Popen([*command, "-p", "use_sim_time:=true", *parameters])
        self._context = rclpy.Context()
        rclpy.init(args=[], context=self._context)
        self._node = rclpy.create_node("asker", context=self._context)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self._node)
        self.planner = MoveItPlanner(self._node)

    def __enter__(self):
        deadline = time.monotonic() + 90
        while self.planner.missing() and self.process.poll() is None:
            if time.monotonic() > deadline:
                break
            self._executor.spin_once(timeout_sec=0.1)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._node.destroy_node()
        self._context.try_shutdown()

    def plan(self, robot, goal, speed=1):
        steps, started_s = self.planner(robot, goal), time.monotonic()
        try:
            while next(steps):
                self._executor.spin_once(timeout_sec=0.01)
                robot.time_s = speed * (time.monotonic() - started_s)
        except StopIteration as done:
            return done.value


@pytest.fixture(scope="module", autouse=True)
def loopback():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROS_LOCALHOST_ONLY", "1")
        patch.setenv("ROS_DOMAIN_ID", str(DOMAIN))
        yield


@pytest.fixture(scope="module")
def moveit():
    with Asker() as asker:
        yield asker


def robot_at(point, held="", props=()):
    """Its gripper is level at the handle's height over `point`; None is the carrying pose."""
    robot = _robot(motions.CARRY, held)
    if point is not None:
        robot = _robot(joints_over(point), held)
    robot.world.landmarks.exact_poses = lambda: [(COURSE_PROPS[k], pose) for k, pose in props]
    return robot


def joints_over(point):
    robot = _robot(motions.CARRY, "")
    return motions.joints_for(robot, motions.grasp_point(robot, np.array(point)))


def _robot(joints, held):
    positions = dict(zip(ARM_JOINTS, joints, strict=True))
    positions["gripper_left_joint"] = GRIPPING_M if held else OPEN_M
    robot = Robot(
        Odometry(0, Pose(), 0, 0), JointStates(0, positions), Pose(), COURSE_PROPS, None, None
    )
    robot.held = held
    return robot


def directly(robot, goal):
    with pytest.raises(StopIteration) as done:
        next(motions.plan_directly(robot, goal))
    return done.value.value


DOCKED = [("red", Pose(0.23, 0))]
BLOCK = [("3", Pose(0.93, 0, 3.14))]


@pytest.mark.parametrize(
    ("start", "held", "props", "end"),
    [
        pytest.param((0.11, 0), "", DOCKED, (0.11, 0.01), id="aim"),
        pytest.param((0.23, 0), "red", [], None, id="lift"),
        pytest.param((0.22, 0.03), "red", [], None, id="lift from one side"),
        pytest.param(None, "red", BLOCK, (0.23, -0.01), id="lower"),
        pytest.param((0.23, 0), "", DOCKED, (0.11, 0), id="let go"),
        pytest.param((0.23, 0), "", [("red", Pose(0.23, 0.02))], (0.11, 0), id="seems to touch"),
    ],
)
def test_a_clear_way_is_as_straight_and_gentle_as_the_direct_one(moveit, start, held, props, end):
    robot, goal = robot_at(start, held, props), joints_over(end) if end else motions.CARRY
    planned, direct = moveit.plan(robot, goal), directly(robot, goal)
    assert planned.times_s[-1] == pytest.approx(direct.times_s[-1])
    assert planned.positions == pytest.approx(direct.positions)


def test_the_arm_goes_round_a_dumbbell_in_its_way(moveit):
    robot = robot_at((0.2, 0.15), props=[("red", Pose(0.25, 0))])
    goal = joints_over((0.2, -0.15))

    def clearance_m(trajectory):
        points = np.array([robot.kinematics.forward(q) for q in trajectory.positions])
        return np.hypot(points[:, 0] - 0.25, points[:, 1])[points[:, 2] < 0.38].min()

    trajectory = moveit.plan(robot, goal)
    assert clearance_m(directly(robot, goal)) < 0.0254 < clearance_m(trajectory)
    assert trajectory.positions[-1] == pytest.approx(goal, abs=1e-3)
    assert np.diff(trajectory.times_s) == pytest.approx(0.02)


def test_a_load_stays_upright_on_a_detour(moveit):
    robot = robot_at((0.15, 0.24), "red", [("blue", Pose(0.36, 0))])
    goal = joints_over((0.15, -0.24))
    trajectory = moveit.plan(robot, goal)
    assert np.ptp(trajectory.positions[:, 1]) > 0.05
    assert abs(trajectory.positions[:, 1:].sum(axis=1)).max() < 0.06


def test_a_load_is_not_lowered_into_a_block_that_an_empty_gripper_clears(moveit):
    block, goal = [("3", Pose(0.68, 0))], joints_over((0.23, 0))
    with pytest.raises(SkillError, match="no way") as failure:
        moveit.plan(robot_at(None, "red", block), goal)
    assert failure.value.code == Code.OUT_OF_REACH
    assert moveit.plan(robot_at(None, "", block), goal).positions[-1] == pytest.approx(
        goal, abs=1e-3
    )


def test_a_hung_planner_fails_the_skill_by_its_deadline(moveit):
    os.kill(moveit.process.pid, signal.SIGSTOP)
    try:
        with pytest.raises(SkillError, match="silent") as failure:
            moveit.plan(robot_at((0.23, 0), "red"), motions.CARRY, speed=20)
    finally:
        os.kill(moveit.process.pid, signal.SIGCONT)
    assert failure.value.code == Code.NO_SERVER


def test_stock_settings_are_slow_and_ctrl_c_ends_the_planner_cleanly(monkeypatch):
    monkeypatch.setenv("ROS_DOMAIN_ID", str(DOMAIN - 1))
    robot = robot_at((0.23, 0), "red")
    with Asker("-p", "stock:=true") as stock:
        slow = stock.plan(robot, motions.CARRY)
        stock.process.send_signal(signal.SIGINT)
        assert stock.process.wait(10) == 0
    assert slow.times_s[-1] > 1.5 * directly(robot, motions.CARRY).times_s[-1]
