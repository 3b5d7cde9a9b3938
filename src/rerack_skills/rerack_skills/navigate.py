"""NavigateToBlock: drive to a block's spot or to a dumbbell, and dock within the arm's reach."""

from collections.abc import Callable

from rerack_core.geometry import Array
from rerack_core.props import name_of
from rerack_core.skill import Code, NavigateToBlock
from rerack_skills.arm.motions import REACH_M, stow
from rerack_skills.driving.approach import Lane, approach, go_and_look
from rerack_skills.driving.manoeuvres import dock
from rerack_skills.goals import checked_label
from rerack_skills.robot import Robot
from rerack_skills.stepper import SkillError, Steps, together, until

DOCKING_RUN_M = 0.25


def navigate_to_block(robot: Robot, goal: NavigateToBlock) -> Steps[str]:
    label, load = checked_label(goal.target), robot.held
    robot.landmark(label)
    motion = together(_drive_and_dock(robot, label), stow(robot))
    if (yield from until(lambda: robot.held != load, motion)):
        raise SkillError(Code.NOT_HOLDING, f"dropped {name_of(load)}")
    return f"docked at {name_of(label)}"


def _drive_and_dock(robot: Robot, label: str) -> Steps[None]:
    landmarks, is_block = robot.world.landmarks, label.isdigit()

    def is_certain() -> bool:
        return landmarks.is_exact(label) and (landmarks.is_confirmed(label) or not is_block)

    robot.stage = f"driving to {name_of(label)}"
    look = go_and_look(robot, lambda: robot.landmark(label).pose.xy, is_block)
    if not (yield from until(is_certain, look)):
        landmarks.forget(label)
        raise SkillError(Code.NOT_FOUND, f"{name_of(label)} is not where it seemed to be")

    def docking() -> Steps[None]:
        return come_within_reach(
            robot, lambda: robot.target_point(label), "" if is_block else label
        )

    try:
        yield from docking()
    except SkillError as error:
        if error.code != Code.BLOCKED or not landmarks.take_other_front(label):
            raise
        robot.stage = f"driving to the other front of {name_of(label)}"
        yield from docking()


def come_within_reach(robot: Robot, target: Callable[[], Array], color: str = "") -> Steps[None]:
    """`color` is the dumbbell that stands at the target, if one does."""
    yield from approach(robot, target, Lane(REACH_M, REACH_M + DOCKING_RUN_M, color))
    robot.stage = "docking"
    yield from dock(robot, target, REACH_M, color)
