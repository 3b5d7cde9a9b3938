"""Finds velocities that lead to a point and touch nothing. Points are in the base's frame."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Command
from rerack_core.geometry import Array, lengths
from rerack_skills.driving.routes import ROOMY_M
from rerack_skills.robot import Robot

MARGIN_M = 0.025  # round the robot's outline, for the lidar's noise
LOOK_AHEAD_S = np.array([0.1, 0.25, 0.45])
NEARBY_M = 0.5  # further obstacles cannot be met before the next check
EMPTY_GRIPPER_RADIUS_M = 0.055  # covers the open fingers
# Below the base's own limits, which leaves room for latency.
BRAKING_M_S2 = 0.7
BRAKING_RAD_S2 = 3.0

_ALTERNATIVES = np.array(
    list(itertools.product((-0.12, -0.05, 0, 0.05, 0.14), (-0.8, -0.3, 0, 0.3, 0.8)))
)
_WAYS_OUT = np.array(list(itertools.product((0.12, -0.12), (0, 0.1, -0.1, 0.3, -0.3, 0.7, -0.7))))
_WAY_OUT_S = np.arange(0.2, 8.0, 0.2)


def head_for(robot: Robot, bearing: float, distance_m: float) -> Command:
    """Turn towards `bearing`, and spend what the wheels have left on coming to rest that far on."""
    drive = robot.model.drive
    angular = _closing_speed(bearing, drive.turn_speed_rad_s, BRAKING_RAD_S2, gain=4.0)
    spare_m_s = drive.wheel_speed_m_s * (1 - abs(angular) / drive.turn_speed_rad_s)
    return Command(_closing_speed(distance_m, spare_m_s, BRAKING_M_S2, gain=4.0), angular)


def is_safe(robot: Robot, wish: Command, except_label: str = "") -> bool:
    """Whether holding this velocity for a moment touches nothing."""
    points = _nearby(robot, NEARBY_M, except_label)
    if not len(points):
        return True
    wished = _seen_after(np.array([[wish.linear_m_s, wish.angular_rad_s]]), LOOK_AHEAD_S, points)
    return bool(_is_clear(robot, points, wished).all())


def safely(robot: Robot, wish: Command, aim: Array, except_label: str = "") -> Command:
    """`wish` if it is safe, or else the safe velocity that best leads towards `aim`."""
    if is_safe(robot, wish, except_label):
        return wish
    points = _nearby(robot, NEARBY_M, except_label)
    futures = _seen_after(_ALTERNATIVES, LOOK_AHEAD_S, points)
    aims = _seen_after(_ALTERNATIVES, LOOK_AHEAD_S, aim[None])[:, -1, 0]
    cramped_m = np.maximum(0, ROOMY_M - lengths(futures[:, -1]).min(axis=1))
    costs = lengths(aims) + 0.2 * abs(np.arctan2(aims[:, 1], aims[:, 0])) + 2 * cramped_m
    costs[~_ALTERNATIVES.any(axis=1)] = 1e6  # stand still only if nothing else is safe
    costs[~_is_clear(robot, points, futures).all(axis=1)] = np.inf
    return Command(*_ALTERNATIVES[costs.argmin()].tolist())


def way_out(robot: Robot) -> tuple[Command, float] | None:
    """The shortest arc, forwards or back, to room enough for turning, and how long it takes."""
    points = _nearby(robot, NEARBY_M + 1.0, "")
    futures = _seen_after(_WAYS_OUT, _WAY_OUT_S, points)
    is_open = np.logical_and.accumulate(_is_clear(robot, points, futures), axis=1)
    times, ways = np.nonzero((is_open & (lengths(futures).min(axis=2, initial=1) > ROOMY_M)).T)
    return (Command(*_WAYS_OUT[ways[0]].tolist()), _WAY_OUT_S[times[0]]) if len(ways) else None


def _nearby(robot: Robot, within_m: float, except_label: str) -> Array:
    points = robot.pose.to_local(robot.world.obstacles(except_label))
    return points[lengths(points) < within_m]


def _is_clear(robot: Robot, points: Array, futures: Array) -> NDArray[np.bool_]:
    """A robot that is too close to the points already may still move, if it gets no closer."""
    radius_m = robot.load.radius_m if robot.load else EMPTY_GRIPPER_RADIUS_M

    def room_m(points: Array) -> Array:
        from_gripper_m = lengths(points - robot.gripper_point[:2]) - radius_m
        return np.minimum(robot.model.footprint.distance(points), from_gripper_m).min(-1, initial=1)

    return room_m(futures) >= min(MARGIN_M, float(room_m(points)) - 1e-4)


def _closing_speed(error: float, top_speed: float, braking: float, gain: float) -> float:
    size = abs(error)
    return math.copysign(min(top_speed, math.sqrt(2 * braking * size), gain * size), error)


def _seen_after(velocities: Array, times_s: Array, points: Array) -> Array:
    """The points in the base's frame, by velocity, then time, then point."""
    turn = (velocities[:, 1:] * times_s)[..., None]
    chord = (velocities[:, :1] * times_s)[..., None] * np.sinc(turn / math.tau)
    x = points[:, 0] - chord * np.cos(turn / 2)
    y = points[:, 1] - chord * np.sin(turn / 2)
    cos, sin = np.cos(turn), np.sin(turn)
    return np.stack([cos * x + sin * y, cos * y - sin * x], axis=-1)
