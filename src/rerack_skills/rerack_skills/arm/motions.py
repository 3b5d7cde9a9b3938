"""The arm's and the gripper's motions. The gripper stays level, so that a load stays upright."""

import numpy as np

from rerack_core.body import ArmTrajectory, Command
from rerack_core.geometry import Array, lengths
from rerack_core.props import Prop
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS
from rerack_core.skill import Code
from rerack_skills.arm.trajectory import timed
from rerack_skills.robot import Robot
from rerack_skills.stepper import STAND_STILL, SkillError, Steps

# High enough that the load is out of the lidar's plane and of the camera's view.
CARRY = np.array([0.0, -0.1, -0.7, 0.8])
# From the shoulder, with the fingers drawn back clear of a docked dumbbell.
READY_REACH_M = 0.19
# Any quicker, a heavy load swings in the fingers.
LIFTING_PACE = 0.45
# From the axle to the handle. Nearer, the base could touch the lower cube; further, a heavy load
# would lift the robot's tail.
REACH_M = 0.23
LIFTED_M = 0.04  # enough to clear the floor, and to show whether the grasp holds
ABOVE_MIDDLE_M = 0.012  # a load that is grasped just above its centre of mass hangs straight
SET_DOWN_RAD = (0.0, 0.25, -0.25, 0.5, -0.5)  # bearings at which a load clears the base's corners
ARRIVED_RAD = 0.035  # two degrees at each joint
SETTLE_S = 2.0  # after a trajectory's end, before the arm counts as stuck
LONGEST_LAG_S = 0.6  # of the servos, with ROBOTIS's slower profile
MOST_SAG_RAD = 0.15  # an arm that is further off has met something, and is not pushed harder
GRIPPER_DEADLINE_S = 3.0  # several times what the fingers need for their whole travel


def plan_directly(robot: Robot, goal: Array) -> Steps[ArmTrajectory]:
    """The direct arm planner: a straight line in joint space."""
    yield from ()
    is_lifting = robot.held and goal[1] < robot.arm_joints[1]
    return timed(np.array([robot.arm_joints, goal]), LIFTING_PACE if is_lifting else 1.0)


def grasp_point(robot: Robot, point: Array, prop: Prop | None = None) -> Array:
    """Where the gripper holds a prop, by default its load, that stands at `point` of the map."""
    prop = prop or robot.load or robot.props.bulkiest_load
    return np.r_[robot.pose.to_local(point), prop.handle.middle_m + ABOVE_MIDDLE_M]


def joints_for(robot: Robot, point: Array) -> Array:
    """For the level gripper at a point of the robot's frame. Fails with OUT_OF_REACH."""
    joints = robot.kinematics.inverse(point)
    if joints is None:
        where = f"{point[0]:.2f} m ahead and {point[1]:.2f} m to the left"
        raise SkillError(Code.OUT_OF_REACH, f"the arm cannot reach {where}; dock first")
    return joints


def ready_point(robot: Robot, turn: float = 0.0, prop: Prop | None = None) -> Array:
    """Drawn back at the handle's height, looking along `turn`."""
    offset = READY_REACH_M * np.array([np.cos(turn), np.sin(turn)])
    return grasp_point(robot, robot.pose.to_parent(robot.kinematics.shoulder[:2] + offset), prop)


def stow(robot: Robot) -> Steps[None]:
    """Take the pose in which the robot drives."""
    if robot.held:
        yield from move_to(robot, CARRY)
    else:
        yield from open_gripper(robot)
        yield from move_to(robot, joints_for(robot, ready_point(robot)))


def stand_load_down(robot: Robot) -> Steps[None]:
    """Stand the load where there is most room, and draw back. It needs no sensor but the joints."""
    points = [
        robot.pose.to_parent(REACH_M * np.array([np.cos(a), np.sin(a)])) for a in SET_DOWN_RAD
    ]
    obstacles, enough_m = robot.world.obstacles(), (robot.load or robot.props.bulkiest_load).width_m
    rooms_m = [lengths(obstacles - point).min(initial=enough_m) for point in points]
    if max(rooms_m) < enough_m / 2:
        raise SkillError(Code.BLOCKED, "has no room to put its load down")
    joints = joints_for(robot, grasp_point(robot, points[np.argmax(rooms_m)]))
    yield from follow(robot, timed(np.array([robot.arm_joints, joints]), LIFTING_PACE))
    yield from open_gripper(robot)
    yield from move_straight(robot, ready_point(robot, joints[0]))


def move_to(robot: Robot, goal: Array) -> Steps[None]:
    """By whatever way the arm planner finds, unless the arm is on its way there already."""
    goal = np.asarray(goal, float)
    limits = [robot.model.joints[name] for name in ARM_JOINTS]
    for joint, angle in zip(limits, goal, strict=True):
        if not joint.lower - ARRIVED_RAD <= angle <= joint.upper + ARRIVED_RAD:
            raise SkillError(Code.OUT_OF_REACH, f"{angle:.2f} rad is past a joint's limit")
    if robot.arm_order and _is_near(robot.arm_order[1], goal):
        yield from _arrive(robot, *robot.arm_order)
    elif not _is_near(robot.arm_joints, goal):
        trajectory = yield from robot.plan_arm(robot, goal)
        yield from follow(robot, trajectory)


def move_straight(robot: Robot, point: Array, pace: float = 1.0) -> Steps[None]:
    """Take the gripper in a line to a point of the robot's frame, at a share of top speed."""
    line = np.linspace(robot.gripper_point, point, 16)[1:]
    path = np.array([robot.arm_joints, *(joints_for(robot, p) for p in line)])
    yield from follow(robot, timed(path, pace))


def open_gripper(robot: Robot) -> Steps[None]:
    """Fully. Fails with ARM_STUCK."""
    widest = robot.model.joints[FINGER_JOINTS[0]].upper
    deadline_s = robot.time_s + GRIPPER_DEADLINE_S
    if robot.finger_m < widest - 0.002:
        yield Command(gripper_m=widest)
    while robot.finger_m < widest - 0.002:
        if robot.time_s > deadline_s:
            raise SkillError(Code.ARM_STUCK, "the gripper did not open")
        yield STAND_STILL


def close_gripper(robot: Robot) -> Steps[None]:
    """Until the fingers stop, on a handle or on each other."""
    start_m = stopped_m = robot.finger_m
    start_s = stopped_s = robot.time_s
    yield Command(gripper_m=robot.model.joints[FINGER_JOINTS[0]].lower)
    while stopped_m > start_m - 0.002 or robot.time_s - stopped_s < 0.11:
        if abs(robot.finger_m - stopped_m) > 0.0003:
            stopped_m, stopped_s = robot.finger_m, robot.time_s
        if robot.time_s - start_s > GRIPPER_DEADLINE_S:
            raise SkillError(Code.ARM_STUCK, "the gripper did not close")
        yield STAND_STILL


def _is_near(joints: Array, goal: Array) -> bool:
    return bool(abs(joints - goal).max() < ARRIVED_RAD)


def follow(robot: Robot, trajectory: ArmTrajectory) -> Steps[None]:
    """Send a trajectory, and wait for its end. Fails with ARM_STUCK."""
    order = robot.arm_order = robot.time_s + trajectory.times_s[-1], trajectory.positions[-1]
    yield Command(arm=trajectory)
    yield from _arrive(robot, *order)


def _arrive(robot: Robot, due_s: float, goal: Array) -> Steps[None]:
    target, trim_s = goal, due_s + LONGEST_LAG_S
    while not _is_near(robot.arm_joints, goal) or robot.time_s < due_s:
        if robot.time_s > due_s + SETTLE_S:
            raise SkillError(Code.ARM_STUCK, "the arm did not reach its goal")
        # A servo has no integral gain, so it rests short of its target under a load.
        further = target + goal - robot.arm_joints
        if robot.time_s > trim_s and abs(further - goal).max() < MOST_SAG_RAD:
            trim = timed(np.array([target, further]))
            target, trim_s = further, robot.time_s + trim.times_s[-1] + LONGEST_LAG_S
            yield Command(arm=trim)
        else:
            yield STAND_STILL
    robot.arm_order = None
