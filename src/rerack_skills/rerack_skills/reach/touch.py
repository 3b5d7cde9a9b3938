"""Touch: the learned policy moves the hand, one frame at a time, until the dumbbell gives."""

import functools
import math
from collections import Counter

import numpy as np

from rerack_core.body import Box, View
from rerack_core.geometry import Array, Pose, lengths
from rerack_core.props import COURSE_PROPS, Kind, Prop
from rerack_core.skill import Code, Touch
from rerack_skills.arm import motions
from rerack_skills.arm.trajectory import timed
from rerack_skills.driving.manoeuvres import dock, turn
from rerack_skills.goals import named_prop
from rerack_skills.reach.actions import MOST_FRAMES, decode
from rerack_skills.reach.policy import Player, Policy
from rerack_skills.reach.sight import Watch, hue_in, spotlight
from rerack_skills.reach.variant import ROBOT
from rerack_skills.reach.workspace import PROP_BEARING_RAD, PROP_RANGE_M, Hand
from rerack_skills.robot import Robot
from rerack_skills.stepper import STAND_STILL, SkillError, Steps, until

DEADLINE_S = 90.0  # time for all its moves, at a frame each
FURTHEST_M = 0.6  # from the axle. It drives no further than a docking run.
CUBE_TOLERANCE = 0.15  # the share by which a prop may differ from the one in training
SWEPT_M, SWEPT_RAD = 0.4, 0.6  # by the hand, round the arm's first joint
BASE_SETTLE_S = 0.5  # a base that still rocks would seem to move the dumbbell
MAPPING_S = 2.0  # for the frames that make a landmark sure
BELOW_HAND_M = 0.035  # from the gripper's point to under its lowest corner
GENTLY = 0.5  # of the arm's top speed, so that the dumbbell settles back


@functools.cache
def _policy() -> Policy:
    return Policy.shipped(ROBOT)


def touch(robot: Robot, goal: Touch) -> Steps[str]:
    """Touch the thing that stands in front of the robot."""
    prop, learned_m = (
        named_prop(robot.props, goal.color, Kind.CARRIED),
        COURSE_PROPS.bulkiest_load.width_m,
    )
    if robot.load:
        raise SkillError(Code.ALREADY_HOLDING, f"already holds {robot.load.name}")
    if abs(prop.width_m / learned_m - 1) > CUBE_TOLERANCE:
        raise SkillError(Code.BAD_GOAL, f"the policy knows only cubes of {learned_m} m")
    policy = _policy()
    robot.stage = "getting ready"
    yield from _take_position(robot, prop)
    view = yield from _fresh_view(robot)
    hue = hue_in(view.image, _box_of(view, prop))
    watch = Watch(view.image, hue)  # while the hand is out of view

    hand = Hand()
    yield from motions.close_gripper(robot)
    yield from motions.move_to(robot, hand.joints(robot.kinematics))
    robot.stage = "reaching"
    view = yield from _fresh_view(robot)
    player = Player(policy, spotlight(view.image, hue))
    tried: Counter[tuple[Hand, int]] = Counter()
    for _ in range(MOST_FRAMES):
        # From a pose that it has come back to, the next best move is made, or it could loop.
        ranked = np.argsort(-player.values(spotlight(view.image, hue))).tolist()
        _, action = move = min(((hand, action) for action in ranked), key=tried.__getitem__)
        tried[move] += 1
        hand = hand.moved(*decode(action))
        yield from _move_through(robot, hand)
        view = yield from _fresh_view(robot)
        if has_touched := watch.has_moved(view.image, _row_below_hand(robot, view)):
            break

    robot.stage = "drawing back"
    way_back = [hand._replace(reach=reach) for reach in range(hand.reach, -1, -1)]
    yield from _move_through(robot, *way_back, pace=GENTLY)
    yield from motions.move_to(robot, Hand().joints(robot.kinematics))
    yield from motions.stow(robot)
    if not has_touched:
        raise SkillError(Code.TIMEOUT, f"{prop.name} did not stir in {MOST_FRAMES} moves")
    return f"touched {prop.name}"


def _take_position(robot: Robot, prop: Prop) -> Steps[None]:
    """Stand still with the arm stowed, and the dumbbell where the policy has learned it."""
    color = prop.label
    yield from motions.stow(robot)
    if robot.world.landmarks.find(color) is None:
        yield from _face(robot, prop)
    distance_m, _ = robot.pose.polar(robot.target_point(color))
    if distance_m > FURTHEST_M:
        where = f"{prop.name} is {distance_m:.2f} m away"
        raise SkillError(Code.OUT_OF_REACH, f"{where}; dock first")
    range_m, bearing = _shoulder(robot).polar(robot.target_point(color))
    if not PROP_RANGE_M[0] <= range_m <= PROP_RANGE_M[1] or abs(bearing) > PROP_BEARING_RAD:
        from_axle_m = sum(PROP_RANGE_M) / 2 + robot.kinematics.shoulder[0]
        yield from dock(robot, lambda: robot.target_point(color), from_axle_m, color)
    yield from robot.wait(BASE_SETTLE_S)
    if _is_swept(_shoulder(robot).to_local(robot.world.obstacles(color))):
        raise SkillError(Code.BLOCKED, "something else is within the arm's sweep")


def _face(robot: Robot, prop: Prop) -> Steps[None]:
    """The map cannot place a dumbbell that is mostly outside the frame."""
    view = yield from _fresh_view(robot)
    box, camera = _box_of(view, prop), view.intrinsics
    yield from turn(robot, math.atan2(camera.centre_x - box.x - box.width / 2, camera.focal))
    yield from until(lambda: robot.world.landmarks.find(prop.label), robot.wait(MAPPING_S))


def _box_of(view: View, prop: Prop) -> Box:
    boxes = [detection.box for detection in view.detections if detection.label == prop.label]
    if not boxes:
        raise SkillError(Code.NOT_FOUND, f"does not see {prop.name}")
    return max(boxes, key=lambda box: box.width * box.height)


def _shoulder(robot: Robot) -> Pose:
    return robot.pose.compose(Pose(*robot.kinematics.shoulder[:2]))


def _is_swept(points: Array) -> bool:
    is_ahead = abs(np.arctan2(points[:, 1], points[:, 0])) < SWEPT_RAD
    return bool((is_ahead & (lengths(points) < SWEPT_M)).any())


def _move_through(robot: Robot, *hands: Hand, pace: float = 1.0) -> Steps[None]:
    path = np.array([robot.arm_joints, *(hand.joints(robot.kinematics) for hand in hands)])
    yield from motions.follow(robot, timed(path, pace))


def _fresh_view(robot: Robot) -> Steps[View]:
    """One taken from now on. The host ends a skill whose camera falls silent."""
    now_s = robot.odometry.stamp_s
    while robot.view is None or robot.view.stamp_s <= now_s:
        yield STAND_STILL
    return robot.view


def _row_below_hand(robot: Robot, view: View) -> int:
    mounts = robot.world.mounts
    ahead_m, _, up_m = robot.gripper_point - (*mounts.camera[:2], mounts.camera_height_m)
    slope = (BELOW_HAND_M - up_m) / ahead_m
    return math.ceil(view.intrinsics.centre_y + view.intrinsics.focal * slope)
