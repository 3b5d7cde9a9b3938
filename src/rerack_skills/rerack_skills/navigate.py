"""NavigateToBlock: drive to a block's spot or to a dumbbell, and dock within the arm's reach."""

from rerack_core.geometry import Array
from rerack_core.skill import Code, NavigateToBlock
from rerack_skills.arm.motions import stow
from rerack_skills.driving.approach import Lane, approach
from rerack_skills.driving.manoeuvres import dock, turn
from rerack_skills.goals import checked_label
from rerack_skills.robot import Robot, name_of
from rerack_skills.stepper import SkillError, Steps, together, until

# From the axle to the handle. Nearer, the base could touch the lower cube; further, the shoulder
# has too little torque left to lift briskly.
REACH_M = 0.23
DOCKING_RUN_M = 0.25


def navigate_to_block(robot: Robot, goal: NavigateToBlock) -> Steps[str]:
    label, load = checked_label(goal.target), robot.held
    robot.landmark(label)
    motion = together(_drive_and_dock(robot, label), stow(robot))
    if (yield from until(lambda: robot.held != load, motion)):
        raise SkillError(Code.NOT_HOLDING, f"dropped {name_of(load)}")
    return f"docked at {name_of(label)}"


def _drive_and_dock(robot: Robot, label: str) -> Steps[None]:
    landmarks = robot.world.landmarks
    if not (yield from until(lambda: landmarks.is_exact(label), _go_and_look(robot, label))):
        landmarks.forget(label)
        raise SkillError(Code.NOT_FOUND, f"{name_of(label)} is not where it seemed to be")

    def target() -> Array:
        return robot.target_point(label)

    robot.stage = f"driving to {name_of(label)}"
    yield from approach(robot, target, Lane(REACH_M, REACH_M + DOCKING_RUN_M, label))
    robot.stage = f"docking at {name_of(label)}"
    yield from dock(robot, target, REACH_M, label)


def _go_and_look(robot: Robot, label: str) -> Steps[None]:
    """Bring a thing that only the camera has seen into the lidar's range."""
    robot.stage = f"driving towards {name_of(label)}"
    lane = Lane(1.0, 1.9) if label.isdigit() else Lane(0.6, 1.0)
    yield from approach(robot, lambda: robot.landmark(label).pose.xy, lane)
    yield from turn(robot, robot.pose.polar(robot.landmark(label).pose.xy)[1])
    yield from robot.wait(1.5)
