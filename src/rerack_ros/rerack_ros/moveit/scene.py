"""What the arm must keep clear of, as simple solids."""

from dataclasses import dataclass

from rerack_core.geometry import Pose
from rerack_core.props import Prop
from rerack_skills.arm.motions import grasp_point
from rerack_skills.robot import Robot

REACH_M = 0.7  # from the axle, beyond anything that the arm or its load can touch
# A load starts and ends on the floor, and must not count as touching it.
FLOOR_GAP_M = 0.03


@dataclass(frozen=True)
class Solid:
    """A box (length, width, height) or an upright cylinder (height, radius), by its centre."""

    name: str
    size: tuple[float, ...]
    pose: Pose
    height_m: float


def surroundings(robot: Robot) -> list[Solid]:
    """The floor and the props that the robot has measured nearby, in base_footprint."""
    solids = [Solid("floor", (2 * REACH_M, 2 * REACH_M, 0.1), Pose(), -0.05 - FLOOR_GAP_M)]
    # Numbered, because a misreading can give two things one label.
    for number, (prop, pose) in enumerate(robot.world.landmarks.exact_poses()):
        distance_m, _ = robot.pose.polar(pose.xy)
        if prop.label != robot.held and distance_m < REACH_M + prop.width_m:
            solids += _solids_of(prop, f"{prop.name} ({number})", pose.relative_to(robot.pose), 0.0)
    return solids


def load(robot: Robot) -> list[Solid]:
    """What is held, in end_effector_link."""
    below_m = float(grasp_point(robot, robot.pose.xy)[2])
    return _solids_of(robot.load, robot.held, Pose(), -below_m) if robot.load else []


def _solids_of(prop: Prop, name: str, pose: Pose, bottom_m: float) -> list[Solid]:
    # No sensor tells how a carried thing is turned, so each part is the cylinder that it sweeps.
    return [
        Solid(
            f"{name} {part.name}",
            part.size if prop.is_destination else (part.size[2], part.radius_m),
            pose,
            bottom_m + part.middle_m,
        )
        for part in prop.parts
    ]
