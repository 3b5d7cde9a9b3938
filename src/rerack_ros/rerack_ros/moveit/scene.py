"""What the arm must keep clear of, as simple solids."""

from dataclasses import dataclass

from rerack_core.geometry import Pose
from rerack_core.props import PropSizes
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
    sizes = robot.sizes
    solids = [Solid("floor", (2 * REACH_M, 2 * REACH_M, 0.1), Pose(), -0.05 - FLOOR_GAP_M)]
    # Numbered, because a misreading can give two things one label.
    for number, (label, pose) in enumerate(robot.world.landmarks.exact_poses()):
        local, name = pose.relative_to(robot.pose), f"{label} ({number})"
        distance_m, _ = robot.pose.polar(pose.xy)
        if label.isdigit() and distance_m < REACH_M + sizes.block_m:
            solids.append(Solid(f"block {name}", (sizes.block_m,) * 3, local, sizes.block_m / 2))
        elif label != robot.held and distance_m < REACH_M:
            solids += _dumbbell(name, sizes, local, 0.0)
    return solids


def load(robot: Robot) -> list[Solid]:
    """The held dumbbell, in end_effector_link."""
    below_m = float(grasp_point(robot, robot.pose.xy)[2])
    return _dumbbell(robot.held, robot.sizes, Pose(), -below_m)


def _dumbbell(name: str, sizes: PropSizes, pose: Pose, bottom_m: float) -> list[Solid]:
    # No sensor tells how the cubes are turned, so each is the cylinder that its corners sweep.
    cube = sizes.cube_m, sizes.dumbbell_radius_m
    handle = sizes.handle_length_m, sizes.handle_diameter_m / 2
    top_m = bottom_m + sizes.dumbbell_height_m
    return [
        Solid(f"{name} foot", cube, pose, bottom_m + sizes.cube_m / 2),
        Solid(f"{name} handle", handle, pose, (bottom_m + top_m) / 2),
        Solid(f"{name} head", cube, pose, top_m - sizes.cube_m / 2),
    ]
