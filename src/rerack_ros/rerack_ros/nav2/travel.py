"""The skills' Travel port over Nav2, which plans and steers; the skills still check each step."""

import math
from dataclasses import dataclass
from typing import Protocol

from rerack_core.body import Command
from rerack_core.geometry import Pose
from rerack_core.skill import Code
from rerack_skills.driving.manoeuvres import make_room
from rerack_skills.driving.routes import ROOMY_M
from rerack_skills.driving.steering import safely
from rerack_skills.driving.travel import ARRIVED_M, MOST_STALLS
from rerack_skills.robot import Robot
from rerack_skills.stepper import STAND_STILL, SkillError, Steps

ANSWER_DEADLINE_S = 10.0
HEADWAY_DEADLINE_S = 40.0  # Nav2's own progress checker should give up long before
DRIFT_M = 0.05  # of the odometry, before the goal is sent again
COSTMAP_DELAY_S = 0.6


@dataclass
class Trip:
    """A goal in the odom frame, and what Nav2 has made of it so far."""

    goal: Pose
    accepted: bool = False
    arrived: bool | None = None  # None until Nav2 has finished
    fault: str = ""  # why Nav2 could not be asked


class Nav2(Protocol):
    """Nothing here blocks."""

    def pursue(self, trip: Trip | None) -> None:
        """Replace the present goal, or cancel it."""

    def velocity(self) -> Command:
        """What Nav2's controller wants now."""


def travel_by_nav2(nav2: Nav2, robot: Robot, goal: Pose) -> Steps[None]:
    """Returns without braking, so that docking can carry on at speed."""
    try:
        for _ in range(MOST_STALLS):
            if (yield from _try_once(nav2, robot, goal)):
                return
            # In place of Nav2's recoveries, which know nothing of the arm or of a dumbbell's foot.
            yield from make_room(robot)
            yield from robot.wait(COSTMAP_DELAY_S)
        raise SkillError(Code.BLOCKED, "Nav2 finds no way to the goal")
    finally:
        nav2.pursue(None)


def _try_once(nav2: Nav2, robot: Robot, goal: Pose) -> Steps[bool]:
    trip: Trip | None = None
    sent_s = headway_s = robot.time_s
    headway_point = robot.pose[:2]
    while math.dist(robot.pose[:2], goal[:2]) >= ARRIVED_M:
        wanted = goal.relative_to(robot.odom_frame)
        if trip is None or (trip.accepted and math.dist(wanted[:2], trip.goal[:2]) > DRIFT_M):
            trip, sent_s = Trip(wanted), robot.time_s
            nav2.pursue(trip)
        if trip.fault or (not trip.accepted and robot.time_s - sent_s > ANSWER_DEADLINE_S):
            fault = trip.fault or f"gave no answer for {ANSWER_DEADLINE_S:g} s"
            raise SkillError(Code.NO_SERVER, f"Nav2 {fault}")
        if trip.arrived is not None:
            return trip.arrived
        if math.dist(robot.pose[:2], headway_point) > ROOMY_M:
            headway_point, headway_s = robot.pose[:2], robot.time_s
        if robot.time_s - headway_s > HEADWAY_DEADLINE_S:
            raise SkillError(Code.BLOCKED, f"Nav2 made no headway for {HEADWAY_DEADLINE_S:g} s")
        yield _checked(robot, nav2.velocity())
    return True


def _checked(robot: Robot, wish: Command) -> Command:
    if wish == STAND_STILL:
        return wish
    # Nav2 limits speed and turning apart, but they share the wheels.
    linear, angular = robot.model.drive.limited(wish.linear_m_s, wish.angular_rad_s)
    aim = Pose().driven(math.copysign(ROOMY_M, linear), angular).xy
    return safely(robot, Command(linear, angular), aim)
