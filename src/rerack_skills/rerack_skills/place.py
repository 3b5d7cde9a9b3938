"""Place: stand the dumbbell on the spot, let go, back clear, and confirm that it stands there."""

import math

import numpy as np

from rerack_core.geometry import Array, Pose, lengths
from rerack_core.props import Kind, Prop, State
from rerack_core.skill import Code, Place
from rerack_skills.arm import motions
from rerack_skills.driving.manoeuvres import back_away
from rerack_skills.goals import named_prop
from rerack_skills.navigate import come_within_reach
from rerack_skills.robot import UNKNOWN_LOAD, Robot
from rerack_skills.stepper import SkillError, Steps, together, until

ASIDE = 0  # in place of a block's number
ASIDE_ROOM_M = 0.7  # so that the robot can still pass, and dock there later
# Far enough that the base can turn round without its tail touching the dumbbell.
BACK_AWAY_M = 0.14
ON_THE_SPOT_M = 0.12  # well inside what the referee allows
CHECK_S = 7.0  # time for two frames from the slowest camera that the skills accept


def place(robot: Robot, goal: Place) -> Steps[str]:
    """Stand the load on the spot that the robot has docked at, or out of the way."""
    is_aside = goal.block == ASIDE
    block = None if is_aside else named_prop(robot.props, str(goal.block), Kind.DESTINATION)
    if not (load := robot.load):
        raise SkillError(Code.NOT_HOLDING, "holds nothing")
    if block is None:
        robot.stage = "looking for room"
        point = _out_of_the_way(robot)
        yield from come_within_reach(robot, lambda: point)
        yield from _set_down(robot, load, point)
        return f"put {load.name} down"

    yield from _set_down(robot, load, robot.target_point(block.label))
    error_m = math.dist(robot.target_point(load.label), robot.target_point(block.label))
    if error_m > ON_THE_SPOT_M:
        raise SkillError(Code.MISPLACED, f"{load.name} is {error_m:.2f} m off the spot")
    return f"{load.name} stands at {block.name}"


def free_the_gripper(robot: Robot) -> Steps[None]:
    """Stand down a load that was picked up before the skills were restarted, to see what it is."""
    if robot.held == UNKNOWN_LOAD:
        robot.stage = "putting down what it holds"
        yield from motions.stand_load_down(robot)
        yield from back_away(robot, BACK_AWAY_M)
        robot.stage = ""


def _set_down(robot: Robot, load: Prop, point: Array) -> Steps[None]:
    label, joints = load.label, motions.joints_for(robot, motions.grasp_point(robot, point, load))
    robot.stage = "lowering"
    yield from motions.move_to(robot, joints)
    robot.stage = "releasing"
    yield from motions.open_gripper(robot)
    robot.note_release(load)

    robot.stage = "backing away"
    clear_s = robot.scanned_s + 0.6
    withdraw = motions.move_straight(robot, motions.ready_point(robot, joints[0], load))
    yield from together(back_away(robot, BACK_AWAY_M, label), withdraw)

    robot.stage = "checking"
    world = robot.world

    def is_standing() -> bool:
        return label not in world.unsteady and world.landmarks.seen_since(label, clear_s)

    if not (yield from until(is_standing, robot.wait(CHECK_S))):
        world.landmarks.forget(label)  # nor is it something to pick up again
        if world.landmarks.find(label, State.FALLEN):
            raise SkillError(Code.TOPPLED, f"{load.name} has fallen over")
        raise SkillError(Code.MISPLACED, f"{load.name} is not standing where it was put")


def _out_of_the_way(robot: Robot) -> Array:
    """The nearest place that leaves room all round, and is on no block's spot."""
    spots = [each.spot.xy for each in robot.world.landmarks.all() if each.kind is Kind.DESTINATION]
    avoided = np.vstack([robot.world.obstacles(), *spots])
    for distance_m in np.arange(0.4, 3.0, 0.3):
        for bearing in sorted(np.linspace(-math.pi, math.pi, 17), key=abs):
            point = robot.pose.compose(Pose(yaw=bearing)).to_parent((distance_m, 0))
            if lengths(avoided - point).min(initial=np.inf) > ASIDE_ROOM_M:
                return point
    raise SkillError(Code.BLOCKED, "finds no room to put it down")
