"""Pick: reach for the handle, squeeze it, lift, and confirm that it is held."""

import math

from rerack_core.geometry import Array
from rerack_core.props import Kind
from rerack_core.skill import Code, Pick
from rerack_skills.arm import motions
from rerack_skills.goals import named_prop
from rerack_skills.robot import Robot
from rerack_skills.stepper import SkillError, Steps

# The lift also shortens the lever, which spares the shoulder and keeps the robot's tail down.
DRAWN_IN_M = 0.045


def pick(robot: Robot, goal: Pick) -> Steps[str]:
    """Grasp and lift the thing that the robot has docked at."""
    prop = named_prop(robot.props, goal.color, Kind.CARRIED)
    if robot.load:
        raise SkillError(Code.ALREADY_HOLDING, f"already holds {robot.load.name}")

    def handle() -> Array:
        return motions.grasp_point(robot, robot.target_point(prop.label), prop)

    turn = motions.joints_for(robot, handle())[0]
    ready = motions.ready_point(robot, turn, prop)

    robot.stage = "reaching"
    yield from motions.open_gripper(robot)
    yield from motions.move_to(robot, motions.joints_for(robot, ready))
    yield from motions.move_straight(robot, handle())

    robot.stage = "grasping"
    yield from motions.close_gripper(robot)
    if not robot.grips(prop):
        yield from motions.open_gripper(robot)
        yield from motions.move_straight(robot, ready)
        raise SkillError(Code.GRASP_MISSED, f"the fingers did not close on {prop.name}")
    robot.note_grasp(prop)

    robot.stage = "lifting"
    # The arm takes its driving pose on the way, so the base need not wait for that.
    lift = -DRAWN_IN_M * math.cos(turn), -DRAWN_IN_M * math.sin(turn), motions.LIFTED_M
    yield from motions.move_straight(robot, robot.gripper_point + lift, motions.LIFTING_PACE)
    if not robot.held:
        raise SkillError(Code.GRASP_MISSED, f"{prop.name} slipped out")
    return f"holds {prop.name}"
