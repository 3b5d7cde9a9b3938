"""Runs one skill at a time on a robot, and keeps the robot's map up to date in between."""

import logging
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from rerack_core.body import Command, Readings
from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS, Catalogue
from rerack_core.skill import (
    Belief,
    Call,
    Code,
    Goal,
    Inspect,
    NavigateToBlock,
    Outcome,
    Perceive,
    Pick,
    Place,
    Touch,
)
from rerack_skills.arm.motions import plan_directly
from rerack_skills.arm.trajectory import timed
from rerack_skills.driving.travel import travel_directly
from rerack_skills.look.inspection import inspect_skill
from rerack_skills.navigate import navigate_to_block
from rerack_skills.park import park
from rerack_skills.perceive import SEARCH_DEADLINE_S, perceive
from rerack_skills.pick import pick
from rerack_skills.place import free_the_gripper, place
from rerack_skills.reach import touch
from rerack_skills.robot import ArmPlanner, Robot, Travel
from rerack_skills.skill import Skill
from rerack_skills.stepper import STAND_STILL, Done, SkillError, Steps

# The robot stands still while a reading is older than this, and gives up after SILENCE_S.
STALE_S = {"odometry": 0.45, "joint states": 0.45, "lidar": 0.45, "camera": 3.0}
SILENCE_S = 6.0  # long enough to ride out an outage of a few seconds
ODOMETRY_ORIGIN = Pose()


# Every skill that moves the TurtleBot: the mission's own, and the learned ones.
ROBOT_SKILLS: dict[type[Goal], Skill] = {
    Perceive: Skill(perceive, SEARCH_DEADLINE_S + 10),
    NavigateToBlock: Skill(navigate_to_block, 300.0),
    Pick: Skill(pick, 30.0),
    Place: Skill(place, 90.0),
    Inspect: inspect_skill(),
    Touch: Skill(touch.touch, touch.DEADLINE_S),
}
# For the end of a launch, when the other sensors' drivers may have ended already.
PARK = Skill(park, 10.0, sensors=("odometry", "joint states"))


@dataclass
class _Run:
    call: Call
    started_s: float | None = None
    steps: Steps[str | Done] | None = None


def _steps_of(skill: Skill, robot: Robot, goal: Goal) -> Steps[str | Done]:
    if "lidar" in skill.sensors:  # without which the base may not back away
        yield from free_the_gripper(robot)
    return (yield from skill.run(robot, goal))


class SkillHost:
    """A SkillClient. Call `step` at about 25 Hz, whether or not a skill is running.

    `origin` is the mission's start, as a pose in the odometry's frame. It decides which face is a
    block's front. With None, it is wherever the robot first is.
    """

    def __init__(
        self,
        props: Catalogue = COURSE_PROPS,
        travel: Travel = travel_directly,
        plan_arm: ArmPlanner = plan_directly,
        skills: Mapping[type[Goal], Skill] = ROBOT_SKILLS,
        origin: Pose | None = ODOMETRY_ORIGIN,
    ) -> None:
        self.skills = skills
        self._origin = origin
        self._settings = props, travel, plan_arm
        self._runs: list[_Run] = []  # the first runs; any others wait for a cancelled one to stop
        self._stepped_s = 0.0
        self.has_had_a_goal = False
        self.robot: Robot | None = None  # from the first odometry and joint states on

    @property
    def belief(self) -> Belief | None:
        """What the robot has sensed; None before its first readings."""
        return self.robot.belief() if self.robot else None

    @property
    def origin(self) -> Pose | None:
        """The mission's start in the odometry's frame, with the drift that is known by now."""
        return Pose().relative_to(self.robot.odom_frame) if self.robot else self._origin

    def carry_on_from(self, origin: Pose) -> None:
        """Take an earlier host's `origin`, and start the map and any running skill again."""
        self._origin, self.robot = origin, None
        for run in self._runs:
            if run.steps:
                run.steps.close()
                run.steps = None

    def start(self, goal: Goal) -> Call:
        """The goal runs from the next step on, unless it is refused."""
        call = Call(goal)
        running = next((run.call.goal for run in self._runs if not run.call.is_cancelled), None)
        if type(goal) not in self.skills:
            call.outcome = Outcome(Code.NO_SERVER, f"this robot has no {type(goal).__name__} skill")
        elif running:
            call.outcome = Outcome(Code.BUSY, f"{type(running).__name__} is running", self.belief)
        else:
            self._runs.append(_Run(call))
            self.has_had_a_goal = True
        return call

    def step(self, readings: Readings) -> Command:
        """Take in the readings, and give the running skill's next command."""
        if self.robot is None and readings.odometry and readings.joints:
            origin = self._origin or readings.odometry.pose
            self.robot = Robot(readings.odometry, readings.joints, origin, *self._settings)
        if self.robot:
            self.robot.sense(readings)
        period_s, self._stepped_s = readings.time_s - self._stepped_s, readings.time_s
        if not self._runs:
            return STAND_STILL
        try:
            return self._advance(self._runs[0], readings, period_s)
        except StopIteration as end:
            done = end.value if isinstance(end.value, Done) else Done(end.value, None)
            self._finish(Code.OK, done.message, done.answer)
            return STAND_STILL
        except SkillError as error:
            self._finish(error.code, str(error))
        except Exception as error:  # a fault in a skill must stop the robot, and not the host
            logging.getLogger(__name__).exception("a skill crashed")
            self._finish(Code.INTERNAL, f"{type(error).__name__}: {error}")
        return self._hold_still()

    def _hold_still(self) -> Command:
        if self.robot is None:
            return STAND_STILL
        self.robot.arm_order = None
        return Command(arm=timed(np.array([self.robot.arm_joints] * 2)))

    def _advance(self, run: _Run, readings: Readings, period_s: float) -> Command:
        call, skill = run.call, self.skills[type(run.call.goal)]
        if run.started_s is None:
            run.started_s = readings.time_s
        running_s = readings.time_s - run.started_s
        if call.is_cancelled:
            raise SkillError(Code.CANCELLED, "cancelled")
        if running_s > skill.deadline_s:
            raise SkillError(Code.TIMEOUT, f"not done after {skill.deadline_s:.0f} s")
        ages_s = self._ages_s(readings)
        for sensor in skill.sensors:
            age_s = ages_s[sensor]
            if min(age_s, running_s) > SILENCE_S:
                raise SkillError(
                    Code.SENSOR_SILENT, f"nothing from the {sensor} for {SILENCE_S:.0f} s"
                )
            if age_s > STALE_S[sensor]:
                call.feedback = f"waiting for the {sensor}"
                return STAND_STILL
        assert self.robot is not None
        self.robot.time_s += period_s
        if run.steps is None:
            self.robot.stage = ""
            run.steps = _steps_of(skill, self.robot, call.goal)
        command = next(run.steps)
        call.feedback = self.robot.stage
        return command

    def _ages_s(self, readings: Readings) -> dict[str, float]:
        # The map's sweep stands for the lidar, so that a scan of nothing but zeros does not count.
        sweep = self.robot.world.sweep if self.robot else None
        latest = (readings.odometry, readings.joints, sweep, readings.view)
        return {
            sensor: readings.time_s - reading.stamp_s if reading else math.inf
            for sensor, reading in zip(STALE_S, latest, strict=True)
        }

    def _finish(self, code: Code, message: str, answer: object = None) -> None:
        run = self._runs.pop(0)
        if run.steps:
            try:
                run.steps.close()
            except SkillError as error:  # from a user's own `finally`
                code, message = error.code, str(error)
        run.call.outcome = Outcome(code, message, self.belief, answer)
