"""NavigateToBlock: drive to a block's spot or to a dumbbell, and dock within the arm's reach."""

from collections.abc import Callable

from rerack_core.geometry import Array
from rerack_core.props import Prop
from rerack_core.skill import Code, NavigateToBlock
from rerack_skills.arm.motions import REACH_M, stow
from rerack_skills.driving.approach import Lane, approach, go_and_look
from rerack_skills.driving.manoeuvres import dock
from rerack_skills.goals import named_prop
from rerack_skills.robot import Robot
from rerack_skills.stepper import SkillError, Steps, together, until

DOCKING_RUN_M = 0.25  # the straight end of an approach, in which the base lines up


def navigate_to_block(robot: Robot, goal: NavigateToBlock) -> Steps[str]:
    """Dock within the arm's reach of a destination's spot, or of a thing to pick up."""
    target, load = named_prop(robot.props, goal.target), robot.load
    robot.landmark(target.label)
    motion = together(_drive_and_dock(robot, target), stow(robot))
    if (yield from until(lambda: load and not robot.held, motion)) and load:
        raise SkillError(Code.NOT_HOLDING, f"dropped {load.name}")
    return f"docked at {target.name}"


def _drive_and_dock(robot: Robot, target: Prop) -> Steps[None]:
    landmarks, label = robot.world.landmarks, target.label

    def is_certain() -> bool:
        is_read = landmarks.is_confirmed(label) or not target.is_destination
        return landmarks.is_exact(label) and is_read

    def docking() -> Steps[None]:
        standing_there = "" if target.is_destination else label
        return come_within_reach(robot, lambda: robot.target_point(label), standing_there)

    robot.stage = f"driving to {target.name}"
    look = go_and_look(robot, lambda: robot.landmark(label).pose.xy, target)
    if not (yield from until(is_certain, look)):
        landmarks.forget(label)
        raise SkillError(Code.NOT_FOUND, f"{target.name} is not where it seemed to be")
    try:
        yield from docking()
    except SkillError as error:
        if error.code != Code.BLOCKED or not landmarks.take_other_front(label):
            raise
        robot.stage = f"driving to the other front of {target.name}"
        yield from docking()


def come_within_reach(robot: Robot, target: Callable[[], Array], color: str = "") -> Steps[None]:
    """`color` is the dumbbell that stands at the target, if one does."""
    yield from approach(robot, target, Lane(REACH_M, REACH_M + DOCKING_RUN_M, color))
    robot.stage = "docking"
    yield from dock(robot, target, REACH_M, color)
