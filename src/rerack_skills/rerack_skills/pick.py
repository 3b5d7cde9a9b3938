"""Pick: reach for the handle, squeeze it, lift, and confirm that it is held."""

import math

from rerack_core.props import COLORS, name_of
from rerack_core.skill import Code, Pick
from rerack_skills.arm import motions
from rerack_skills.goals import checked_label
from rerack_skills.robot import Robot
from rerack_skills.stepper import SkillError, Steps

# The lift also shortens the lever, which spares the shoulder and keeps the robot's tail down.
DRAWN_IN_M = 0.045


def pick(robot: Robot, goal: Pick) -> Steps[str]:
    color = checked_label(goal.color, COLORS)
    if robot.held:
        raise SkillError(Code.ALREADY_HOLDING, f"already holds {name_of(robot.held)}")
    turn = motions.joints_for(robot, motions.grasp_point(robot, robot.target_point(color)))[0]

    robot.stage = "reaching"
    yield from motions.open_gripper(robot)
    yield from motions.move_to(robot, motions.joints_for(robot, motions.ready_point(robot, turn)))
    yield from motions.move_straight(robot, motions.grasp_point(robot, robot.target_point(color)))

    robot.stage = "grasping"
    yield from motions.close_gripper(robot)
    if not robot.grips_a_handle:
        yield from motions.open_gripper(robot)
        yield from motions.move_straight(robot, motions.ready_point(robot, turn))
        raise SkillError(Code.GRASP_MISSED, f"the fingers did not close on {name_of(color)}")
    robot.held = color
    robot.world.remove_dumbbell(color, robot.pose.to_parent(robot.gripper_point[:2]))

    robot.stage = "lifting"
    # The arm takes its driving pose on the way, so the base need not wait for that.
    lift = -DRAWN_IN_M * math.cos(turn), -DRAWN_IN_M * math.sin(turn), motions.LIFTED_M
    yield from motions.move_straight(robot, robot.gripper_point + lift, motions.LIFTING_PACE)
    if not robot.held:
        raise SkillError(Code.GRASP_MISSED, f"{name_of(color)} slipped out")
    return f"holds {name_of(color)}"
