"""Chooses the side from which to come up to a point, and drives to that side."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rerack_core.geometry import Array, Pose
from rerack_core.props import Prop
from rerack_core.skill import Code
from rerack_skills.driving.manoeuvres import turn
from rerack_skills.driving.routes import ROOMY_M, TIGHT_M, CostMap, clearance_along, is_straight_run
from rerack_skills.mapping.landmarks import CONFIRMED_AFTER_S
from rerack_skills.robot import Robot
from rerack_skills.stepper import SkillError, Steps, until

HEADINGS = 36  # the lanes that are tried round a target, 10 degrees apart
REVIEW_S = 0.4  # two scans, after which the lane is chosen again


@dataclass(frozen=True)
class Lane:
    """The stretch that must be free, from `far_m` before the point to `near_m` before it."""

    near_m: float
    far_m: float
    except_label: str = ""
    shortest_m: float = 0.0  # a robot that is nearer than this must first draw back

    def entry(self, point: Array, heading: float) -> Pose:
        return Pose(point[0], point[1], heading).compose(Pose(-self.far_m))

    def room_m(self, robot: Robot, point: Array, heading: float) -> float:
        entry = self.entry(point, heading)
        end = entry.to_parent((self.far_m - self.near_m, 0))
        return clearance_along(entry.xy, end, robot.world.obstacles(self.except_label))


# From nearer than 1.6 m, a block's mark is out of the frame. A dumbbell is whole in it from 0.6 m.
READING_LANE, LOOKING_LANE = Lane(0.9, 1.9, shortest_m=1.6), Lane(0.6, 1.0, shortest_m=0.6)


def approach(robot: Robot, target: Callable[[], Array], lane: Lane) -> Steps[None]:
    """Drive to the entry of a lane, and choose again if the target moves or the lane closes."""
    while (yield from _try_best_lane(robot, target, lane)):
        pass


def _try_best_lane(robot: Robot, target: Callable[[], Array], lane: Lane) -> Steps[bool]:
    """Returns whether the choice was given up on the way."""
    point = target()
    distance_m, bearing = robot.pose.polar(point)
    straight = robot.pose.yaw + bearing
    if lane.shortest_m < distance_m < lane.far_m and lane.room_m(robot, point, straight) >= TIGHT_M:
        return False
    heading = _best_heading(robot, point, straight, lane)
    needed_m = min(ROOMY_M, lane.room_m(robot, point, heading)) - 0.05
    review_s = robot.time_s + REVIEW_S

    def is_outdated() -> bool:
        nonlocal review_s
        if robot.time_s < review_s:
            return False
        review_s = robot.time_s + REVIEW_S
        now = target()
        tolerance_m = 0.03 + 0.1 * max(0.0, math.dist(robot.pose[:2], now) - lane.far_m)
        return math.dist(now, point) > tolerance_m or lane.room_m(robot, now, heading) < needed_m

    return (yield from until(is_outdated, robot.travel(robot, lane.entry(point, heading))))


def _best_heading(robot: Robot, point: Array, straight: float, lane: Lane) -> float:
    obstacles = robot.world.obstacles()
    is_roomy = lane.room_m(robot, point, straight) >= ROOMY_M
    if is_roomy and is_straight_run(robot.pose.xy, lane.entry(point, straight).xy, obstacles):
        return straight
    headings = straight + np.linspace(0, math.tau, HEADINGS, endpoint=False)
    entries = np.array([lane.entry(point, heading).xy for heading in headings])
    room_m = np.array([lane.room_m(robot, point, heading) for heading in headings])
    costs = CostMap(robot.pose.xy, entries, obstacles).cost_to(entries)
    costs += np.where(room_m < TIGHT_M, np.inf, 20 * np.maximum(0, ROOMY_M - room_m))
    if not np.isfinite(costs).any():
        raise SkillError(Code.BLOCKED, "obstacles close every side of the target")
    return float(headings[costs.argmin()])


def go_and_look(robot: Robot, target: Callable[[], Array], prop: Prop) -> Steps[None]:
    """Face a thing from where the camera has all of it in view and the lidar reaches it."""
    yield from approach(robot, target, READING_LANE if prop.appearance.mark else LOOKING_LANE)
    yield from turn(robot, robot.pose.polar(target())[1])
    yield from robot.wait(CONFIRMED_AFTER_S + 1.0)
