"""The direct navigator: plans around what the lidar has seen, and follows the route."""

import itertools
import math

import numpy as np

from rerack_core.geometry import Array, Pose, lengths
from rerack_core.skill import Code
from rerack_skills.driving.manoeuvres import make_room
from rerack_skills.driving.routes import ROOMY_M, clearance_along, plan_route
from rerack_skills.driving.steering import head_for, safely
from rerack_skills.robot import NO_ROUTE, Robot
from rerack_skills.stepper import SkillError, Steps, until

ARRIVED_M = 0.08  # docking does the rest
CARROT_M = 0.25  # how far along the route the base aims
REVIEW_S = 0.4  # two scans, after which the route is checked again
PATIENCE_S = 5.0  # without headway, which counts as a stall
MOST_STALLS = 4  # then the way counts as blocked


def travel_directly(robot: Robot, goal: Pose) -> Steps[None]:
    """Returns without braking, so that the next motion can carry on at speed."""

    def has_arrived() -> bool:
        return math.dist(robot.pose[:2], goal[:2]) < ARRIVED_M

    try:
        yield from until(has_arrived, _keep_following(robot, goal.xy))
    finally:
        robot.route = NO_ROUTE


def _keep_following(robot: Robot, goal: Array) -> Steps[None]:
    progress_point, progress_s, stalls = robot.pose.xy, robot.time_s, 0

    def is_stalled() -> bool:
        nonlocal progress_point, progress_s
        if math.dist(robot.pose[:2], progress_point) > ROOMY_M:
            progress_point, progress_s = robot.pose.xy, robot.time_s
        return robot.time_s - progress_s > PATIENCE_S

    while stalls < MOST_STALLS:
        route = plan_route(robot.pose.xy, goal, robot.world.obstacles())
        if route is None:
            raise SkillError(Code.BLOCKED, "obstacles close every way to the goal")
        robot.route = route
        if (yield from until(is_stalled, _follow(robot, route))):
            yield from make_room(robot)
            progress_s, stalls = robot.time_s, stalls + 1
    raise SkillError(Code.BLOCKED, "makes no headway")


def _follow(robot: Robot, route: Array) -> Steps[None]:
    """Chase a point a little way along the route. Ends when the route needs planning again."""
    points = np.vstack(
        [np.linspace(a, b, 2 + int(math.dist(a, b) / 0.02)) for a, b in itertools.pairwise(route)]
    )
    planned_room = _room_on_legs(robot, route)
    review_s = robot.time_s + REVIEW_S
    while True:
        distances = lengths(points - robot.pose.xy)
        nearest = int(distances.argmin())
        if robot.time_s > review_s:
            review_s = robot.time_s + REVIEW_S
            if (
                distances[nearest] > CARROT_M
                or (_room_on_legs(robot, route) < planned_room - 0.04).any()
            ):
                return
        ahead = np.flatnonzero(distances[nearest:] > CARROT_M)
        carrot = robot.pose.to_local(points[nearest + ahead[0] if len(ahead) else -1])
        yield safely(robot, head_for(robot, math.atan2(carrot[1], carrot[0]), math.inf), carrot)


def _room_on_legs(robot: Robot, route: Array) -> Array:
    obstacles = robot.world.obstacles()
    return np.minimum(
        [clearance_along(a, b, obstacles) for a, b in itertools.pairwise(route)], ROOMY_M
    )
