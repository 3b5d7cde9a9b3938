"""Park: put down any load and fold the arm, as ROBOTIS's driver cuts the torque when it ends."""

from dataclasses import dataclass

import numpy as np

from rerack_core.skill import Goal
from rerack_skills.arm import motions
from rerack_skills.arm.trajectory import timed
from rerack_skills.robot import Robot
from rerack_skills.stepper import Steps

# ROBOTIS's own pose at exit, as nearly as the URDF's limits allow.
PARKED = np.array([0.0, -1.75, 1.35, 0.69])
BASE_STOPS_S = 0.5  # from top speed


@dataclass(frozen=True)
class Park(Goal):
    """Leave the arm where it can go limp. The base does not move."""


def park(robot: Robot, _: Park) -> Steps[str]:
    """It plans directly, as MoveIt may have ended."""
    yield from robot.wait(BASE_STOPS_S)
    reach_m = np.linalg.norm((robot.gripper_point - robot.kinematics.shoulder)[:2])
    is_at_a_handle = robot.gripper_point[2] < motions.ready_point(robot)[2] + motions.LIFTED_M
    if robot.held:
        yield from motions.stand_load_down(robot)
    elif is_at_a_handle and reach_m > motions.READY_REACH_M + motions.LIFTED_M:
        yield from motions.open_gripper(robot)
        yield from motions.move_straight(robot, motions.ready_point(robot, robot.arm_joints[0]))
    path = np.array([robot.arm_joints, PARKED])
    yield from motions.follow(robot, timed(path, motions.LIFTING_PACE))
    return "parked the arm"
