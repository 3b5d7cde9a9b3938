"""Finds velocities that lead to a point and touch nothing. Points are in the base's frame."""

import itertools
import math

import numpy as np

from rerack_core.body import Command
from rerack_core.geometry import Array, lengths
from rerack_skills.driving.routes import ROOMY_M
from rerack_skills.robot import Robot

MARGIN_M = 0.025
LOOK_AHEAD_S = np.array([0.1, 0.25, 0.45])
NEARBY_M = 0.5
EMPTY_GRIPPER_RADIUS_M = 0.055
# Below the base's own limits, which leaves room for latency.
BRAKING_M_S2 = 0.7
BRAKING_RAD_S2 = 3.0

_ALTERNATIVES = np.array(
    list(itertools.product((-0.12, -0.05, 0, 0.05, 0.14), (-0.8, -0.3, 0, 0.3, 0.8)))
)


def head_for(robot: Robot, bearing: float, distance_m: float) -> Command:
    """Turn towards `bearing`, and spend what the wheels have left on coming to rest that far on."""
    drive = robot.model.drive
    angular = _closing_speed(bearing, drive.turn_speed_rad_s, BRAKING_RAD_S2, gain=4.0)
    spare_m_s = drive.wheel_speed_m_s * (1 - abs(angular) / drive.turn_speed_rad_s)
    return Command(_closing_speed(distance_m, spare_m_s, BRAKING_M_S2, gain=4.0), angular)


def room_around(robot: Robot, points: Array) -> Array:
    """The distance to each point from the base, the gripper or its load."""
    radius_m = robot.sizes.dumbbell_radius_m if robot.held else EMPTY_GRIPPER_RADIUS_M
    return np.minimum(
        robot.model.footprint.distance(points), lengths(points - robot.gripper_point[:2]) - radius_m
    )


def safely(robot: Robot, wish: Command, aim: Array, except_color: str = "") -> Command:
    """`wish` if it touches nothing, or else the safe velocity that best leads towards `aim`."""
    points = robot.pose.to_local(robot.world.obstacles(except_color))
    points = points[lengths(points) < NEARBY_M]
    if not len(points):
        return wish
    # A robot that is too close already may still move, if it gets no closer.
    needed_m = min(MARGIN_M, room_around(robot, points).min() - 1e-4)
    wished = _seen_after(np.array([[wish.linear_m_s, wish.angular_rad_s]]), points)
    if room_around(robot, wished).min() >= needed_m:
        return wish

    futures = _seen_after(_ALTERNATIVES, points)
    is_safe = room_around(robot, futures).min(axis=(1, 2)) >= needed_m
    aims = _seen_after(_ALTERNATIVES, aim[None])[:, -1, 0]
    cramped_m = np.maximum(0, ROOMY_M - lengths(futures[:, -1]).min(axis=1))
    costs = lengths(aims) + 0.2 * abs(np.arctan2(aims[:, 1], aims[:, 0])) + 2 * cramped_m
    costs[~_ALTERNATIVES.any(axis=1)] = 1e6  # stand still only if nothing else is safe
    return Command(*_ALTERNATIVES[np.where(is_safe, costs, np.inf).argmin()].tolist())


def _closing_speed(error: float, top_speed: float, braking: float, gain: float) -> float:
    size = abs(error)
    return math.copysign(min(top_speed, math.sqrt(2 * braking * size), gain * size), error)


def _seen_after(velocities: Array, points: Array) -> Array:
    """The points in the base's frame, by velocity, then look-ahead time, then point."""
    distance = (velocities[:, :1] * LOOK_AHEAD_S)[..., None]
    turn = (velocities[:, 1:] * LOOK_AHEAD_S)[..., None]
    x = points[:, 0] - distance * np.cos(turn / 2)
    y = points[:, 1] - distance * np.sin(turn / 2)
    cos, sin = np.cos(turn), np.sin(turn)
    return np.stack([cos * x + sin * y, cos * y - sin * x], axis=-1)
