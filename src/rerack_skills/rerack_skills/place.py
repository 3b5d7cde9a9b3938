"""Place: stand the dumbbell on the spot, let go, back clear, and confirm that it stands there."""

import math

from rerack_core.skill import Code, Place
from rerack_skills.arm import motions
from rerack_skills.driving.manoeuvres import back_away
from rerack_skills.goals import DIGITS, checked_label
from rerack_skills.robot import Robot, name_of
from rerack_skills.stepper import SkillError, Steps, together, until

# Far enough that the base can turn round without its tail touching the dumbbell.
BACK_AWAY_M = 0.14
ON_THE_SPOT_M = 0.12


def place(robot: Robot, goal: Place) -> Steps[str]:
    label, color = checked_label(str(goal.block), DIGITS), robot.held
    if not color:
        raise SkillError(Code.NOT_HOLDING, "holds nothing")
    set_down = motions.joints_for(robot, motions.grasp_point(robot, robot.target_point(label)))

    robot.stage = "lowering"
    yield from motions.move_to(robot, set_down)
    robot.stage = "releasing"
    yield from motions.open_gripper(robot)
    robot.held = ""
    robot.world.expect_dumbbell(color, robot.pose.to_parent(robot.gripper_point[:2]))

    robot.stage = "backing away"
    withdraw = motions.move_straight(robot, motions.ready_point(robot, set_down[0]))
    checked_after_s = robot.time_s + 0.5
    yield from together(back_away(robot, BACK_AWAY_M, color), withdraw)

    # A fallen dumbbell is below the lidar's plane, so a handle there is an upright one.
    robot.stage = "checking"
    landmarks = robot.world.landmarks
    if not (
        yield from until(lambda: landmarks.seen_since(color, checked_after_s), robot.wait(1.5))
    ):
        raise SkillError(Code.MISPLACED, f"{name_of(color)} is not standing where it was put")
    error_m = math.dist(robot.target_point(color), robot.target_point(label))
    if error_m > ON_THE_SPOT_M:
        raise SkillError(Code.MISPLACED, f"{name_of(color)} is {error_m:.2f} m off the spot")
    return f"{name_of(color)} stands at {name_of(label)}"
