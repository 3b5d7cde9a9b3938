"""Short motions by sensor feedback, the same under every navigator."""

from collections.abc import Callable

import numpy as np

from rerack_core.body import Command
from rerack_core.geometry import Array, Pose, wrap
from rerack_core.skill import Code
from rerack_skills.driving.steering import head_for, is_safe, safely, way_out
from rerack_skills.robot import Robot
from rerack_skills.stepper import STAND_STILL, SkillError, Steps

DOCKED_M = 0.012  # the arm makes up for what is left
DOCKED_RAD = 0.03  # and so does its first joint
DOCK_DEADLINE_S = 12.0  # several times what a clear lane takes


def dock(
    robot: Robot, target: Callable[[], Array], reach_m: float, except_label: str
) -> Steps[None]:
    """Come to rest with the target `reach_m` straight ahead."""
    deadline_s = robot.time_s + DOCK_DEADLINE_S
    while robot.time_s < deadline_s:
        point = target()
        distance_m, bearing = robot.pose.polar(point)
        error_m = distance_m - reach_m
        if abs(error_m) < DOCKED_M and abs(bearing) < DOCKED_RAD:
            yield from halt(robot)
            return
        # Closing in while askew would swing the target round faster than the base can turn.
        wish = head_for(robot, bearing, error_m * max(0.0, 1 - abs(bearing) / 0.5))
        yield safely(robot, wish, robot.pose.to_local(point), except_label)
    raise SkillError(Code.BLOCKED, f"could not dock within {DOCK_DEADLINE_S:.0f} s")


def drive_to(robot: Robot, x: float, y: float) -> Steps[None]:
    """Drive round any obstacles to this point of the map, and stop. Fails with BLOCKED."""
    yield from robot.travel(robot, Pose(x, y))
    yield from halt(robot)


def halt(robot: Robot) -> Steps[None]:
    """Stand still until the base has come to rest."""
    deadline_s = robot.time_s + 1.0
    while robot.time_s < deadline_s and (
        abs(robot.odometry.linear_m_s) > 0.05 or abs(robot.odometry.angular_rad_s) > 0.2
    ):
        yield STAND_STILL


def turn(robot: Robot, angle: float, share_of_top_speed: float = 1.0) -> Steps[None]:
    """Turn on the spot, first making room if need be."""
    top_speed = share_of_top_speed * robot.model.drive.turn_speed_rad_s
    deadline_s = robot.time_s + 15.0 + abs(angle) / top_speed
    while abs(angle) > 0.08:
        if robot.time_s > deadline_s:
            raise SkillError(Code.BLOCKED, "has no room to turn")
        angular = float(np.clip(head_for(robot, angle, 0).angular_rad_s, -top_speed, top_speed))
        wish, yaw = Command(angular_rad_s=angular), robot.pose.yaw
        if is_safe(robot, wish):
            yield wish
        else:
            yield from make_room(robot)
        angle -= wrap(robot.pose.yaw - yaw)


def make_room(robot: Robot) -> Steps[None]:
    """Leave a place that is too tight to turn in."""
    yield STAND_STILL
    yield from halt(robot)
    way = way_out(robot)
    if way is None:
        raise SkillError(Code.BLOCKED, "is boxed in")
    command, duration_s = way
    end_s = robot.time_s + duration_s
    while robot.time_s < end_s and is_safe(robot, command):
        yield command


def back_away(robot: Robot, distance_m: float, except_label: str = "") -> Steps[None]:
    """Reverse in a straight line, as far as there is room."""
    start, deadline_s = robot.pose, robot.time_s + 3.0
    while robot.time_s < deadline_s:
        left_m = distance_m + robot.pose.relative_to(start).x
        wish = head_for(robot, 0.0, -left_m - 0.01)
        if left_m <= 0 or not is_safe(robot, wish, except_label):
            return
        yield wish
