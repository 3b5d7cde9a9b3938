"""Skills that users write in a file of their own."""

import inspect
import math
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from rerack_core.body import ArmTrajectory, Command
from rerack_core.plain_json import as_received
from rerack_core.robot_model import ARM_JOINTS
from rerack_core.skill import Code, Goal
from rerack_core.user_code import UserCodeError, describe, first_line
from rerack_skills.host import ROBOT_SKILLS
from rerack_skills.robot import Robot
from rerack_skills.skill import Skill
from rerack_skills.stepper import Done, SkillError, Steps

DEADLINE_S = 60.0  # unless the skill names its own


@dataclass(frozen=True)
class UserSkill(Skill):
    """What `skill` makes of a function."""

    goal_type: type[Goal] = Goal
    place: str = ""  # the function's file and line


def skill(
    goal_type: type[Goal], deadline_s: float = DEADLINE_S
) -> Callable[[Callable[[Robot, Any], Any]], UserSkill]:
    """Decorates a generator of the robot and a goal, which then serves goals of this type.

    For a stock goal such as Pick, it replaces Rerack's skill.
    """
    if not (isinstance(goal_type, type) and issubclass(goal_type, Goal)):
        raise TypeError("write @rerack.skill(NAME), where NAME is a class made from rerack.Goal")
    if "__dataclass_fields__" not in vars(goal_type) and inspect.get_annotations(goal_type):
        raise TypeError(f"put @dataclass(frozen=True) before the class {goal_type.__name__}")
    if not 0 < deadline_s < math.inf:
        raise ValueError("deadline_s is a number of seconds above 0")
    return lambda run: UserSkill(
        partial(_guarded, run), deadline_s, goal_type=goal_type, place=first_line(run)
    )


def stock_skill(robot: Robot, goal: Goal) -> Steps[Any]:
    """Rerack's own skill for this goal, as a part of another skill: `yield from` it."""
    return ROBOT_SKILLS[type(goal)].run(robot, goal)


def skills_with(definitions: Mapping[str, object]) -> dict[type[Goal], Skill]:
    """The robot's skills, with those among a file's definitions. Raises UserCodeError."""
    own: dict[tuple[str, bool], UserSkill] = {}
    for found in definitions.values():
        if isinstance(found, UserSkill):
            name = found.goal_type.__name__
            if (other := own.setdefault((name, found.goal_type.is_stock()), found)) is not found:
                raise UserCodeError(f"{found.place}: {other.place} serves {name} too. Remove one.")
    return {**ROBOT_SKILLS, **{found.goal_type: found for found in own.values()}}


def _guarded(run: Callable[[Robot, Any], Any], robot: Robot, goal: Goal) -> Steps[str | Done]:
    """A mistake ends the goal with the user's own line, and none reaches the motors."""
    try:
        result = run(robot, goal)
        if inspect.isgenerator(result):
            with closing(result):
                result = yield from _checked_steps(result)
        return _checked_result(result, type(goal))
    except SkillError:
        raise
    except (Exception, SystemExit) as error:
        raise SkillError(Code.INTERNAL, describe(error, first_line(run))) from None


def _checked_steps(steps: Generator[Any, Any, Any]) -> Steps[Any]:
    while True:
        try:
            command = next(steps)
        except StopIteration as end:
            return end.value
        if problem := _problem_with(command):
            steps.throw(TypeError(problem))  # so that it is raised at the user's own yield
            raise TypeError(problem)
        yield command


def _problem_with(command: object) -> str:
    if inspect.isgenerator(command):
        return "write 'yield from' before a motion, and not 'yield'"
    if not isinstance(command, Command):
        return f"a skill yields a rerack.Command, and not {command!r:.40}"
    numbers = command.linear_m_s, command.angular_rad_s, command.gripper_m or 0.0
    if not all(isinstance(number, Real) and math.isfinite(number) for number in numbers):
        return "a Command holds finite numbers"
    arm = command.arm
    if arm is not None and not (
        isinstance(arm, ArmTrajectory)
        and np.shape(arm.positions) == (len(arm.times_s), len(ARM_JOINTS))
        and np.isfinite(arm.positions).all()
    ):
        return "move the arm with 'yield from rerack.move_arm(robot, joints)'"
    return ""


def _checked_result(result: object, kind: type[Goal]) -> str | Done:
    if result is None or isinstance(result, str):
        return result or "done"
    if inspect.isgenerator(result):
        raise TypeError("write 'yield from' before a motion, and not 'return'")
    done = result if isinstance(result, Done) else Done("done", result)
    if kind.is_stock() and not kind.answer_type:  # its action has no place for one
        return str(done.message)
    return Done(str(done.message), as_received(done.answer, kind.answer_type))
