"""Puts the robot's state, its surroundings and a joint goal into one MoveIt request."""

import math

import numpy as np
from geometry_msgs.msg import Pose
from moveit_msgs import msg
from moveit_msgs.action import MoveGroup
from shape_msgs.msg import SolidPrimitive

from rerack_core.geometry import Array
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS
from rerack_ros.moveit import GROUP
from rerack_ros.moveit.scene import Solid, load, surroundings
from rerack_skills.robot import Robot

BASE, HAND = "base_footprint", "end_effector_link"
GRIPPER_LINKS = ["link5", "gripper_left_link", "gripper_right_link"]
GOAL_TOLERANCE_RAD = 1e-4
TILT_RAD = 0.05  # allowed to a load, beyond what it starts with


def plan_request(robot: Robot, goal: Array) -> MoveGroup.Goal:
    """For a way to these joint positions, among what the robot has mapped."""
    message = MoveGroup.Goal()
    message.planning_options.plan_only = True
    world = message.planning_options.planning_scene_diff.world
    world.collision_objects = [_object(solid.name, BASE, [solid]) for solid in surroundings(robot)]

    request = message.request
    request.group_name = GROUP
    request.start_state = _start_state(robot)
    request.goal_constraints = [_at_joints(goal)]
    if robot.held:
        request.path_constraints = _level(TILT_RAD + abs(float(robot.arm_joints[1:].sum())))
    return message


def _start_state(robot: Robot) -> msg.RobotState:
    # A joint at its stop can read a little beyond it, which MoveIt would refuse.
    arm = np.clip(robot.arm_joints, robot.kinematics.lower, robot.kinematics.upper)
    state = msg.RobotState()
    state.joint_state.name = [*ARM_JOINTS, *FINGER_JOINTS]
    state.joint_state.position = [*arm.tolist(), robot.finger_m, robot.finger_m]
    if robot.held:
        body = _object(robot.held, HAND, load(robot))
        state.attached_collision_objects = [
            msg.AttachedCollisionObject(link_name=HAND, object=body, touch_links=GRIPPER_LINKS)
        ]
    return state


def _object(name: str, frame: str, solids: list[Solid]) -> msg.CollisionObject:
    body = msg.CollisionObject(id=name)
    body.header.frame_id = frame
    for solid in solids:
        kind = SolidPrimitive.BOX if len(solid.size) == 3 else SolidPrimitive.CYLINDER
        body.primitives.append(SolidPrimitive(type=kind, dimensions=list(solid.size)))
        pose = Pose()
        pose.position.x, pose.position.y, yaw = map(float, solid.pose)
        pose.position.z = solid.height_m
        pose.orientation.z, pose.orientation.w = math.sin(yaw / 2), math.cos(yaw / 2)
        body.primitive_poses.append(pose)
    return body


def _at_joints(goal: Array) -> msg.Constraints:
    return msg.Constraints(
        joint_constraints=[
            msg.JointConstraint(
                joint_name=name,
                position=position,
                tolerance_above=GOAL_TOLERANCE_RAD,
                tolerance_below=GOAL_TOLERANCE_RAD,
                weight=1.0,
            )
            for name, position in zip(ARM_JOINTS, goal.tolist(), strict=True)
        ]
    )


def _level(tilt_rad: float) -> msg.Constraints:
    upright = msg.OrientationConstraint(
        link_name=HAND,
        absolute_x_axis_tolerance=tilt_rad,
        absolute_y_axis_tolerance=tilt_rad,
        absolute_z_axis_tolerance=math.tau,
        weight=1.0,
    )
    upright.header.frame_id = BASE
    return msg.Constraints(orientation_constraints=[upright])
