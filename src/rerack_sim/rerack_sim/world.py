"""A scenario as solid shapes, lights and frictions. Both simulators build their world from this."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import rerack_config
from rerack_core.geometry import Array, Pose, lengths
from rerack_core.props import COLORS, COURSE_SIZES, DUMBBELL_MASS_KG
from rerack_core.scenario import Scenario

Triple = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]  # w first

ROBOT = "robot"
FLOOR = "floor"
HANDLE = "handle"

SUN_DIRECTION = (-0.5, 0.1, -0.9)
SUN_DIFFUSE = 0.8
AMBIENT = 0.4
SKY_GREY = 0.7
FLOOR_GREY = 0.55
OBSTACLE_RGB = (0.55, 0.5, 0.45)

PROP_FRICTION = 1.0
LINK_FRICTION = {
    "wheel_left_link": 2.0,
    "wheel_right_link": 2.0,
    "caster_back_left_link": 0.01,
    "caster_back_right_link": 0.01,
    "gripper_left_link": 2.0,
    "gripper_right_link": 2.0,
}


@dataclass(frozen=True)
class Shape:
    """A box, or an upright cylinder that fills the box, on the prop's vertical axis."""

    name: str
    size: Triple
    z: float  # of its centre, above the prop's centre
    round: bool = False


@dataclass(frozen=True)
class Prop:
    name: str
    pose: Pose
    z: float  # of its centre
    shapes: tuple[Shape, ...]
    rgb: Triple
    texture: Path | None = None  # shown on every face
    mass_kg: float | None = None  # None is fixed to the floor

    @property
    def volume_m3(self) -> float:
        return sum(math.prod(s.size) * (math.pi / 4 if s.round else 1) for s in self.shapes)


def quaternion_of(yaw: float, roll: float = 0.0) -> Quaternion:
    cos, sin = math.cos(yaw / 2), math.sin(yaw / 2)
    upright, tipped = math.cos(roll / 2), math.sin(roll / 2)
    return cos * upright, cos * tipped, sin * tipped, sin * upright


def dumbbell_name(color: str) -> str:
    return f"{color}_dumbbell"


def texture_of(label: int, is_tagged: bool) -> Path:
    return rerack_config.TEXTURES / (f"tag_{label}.png" if is_tagged else f"{label}.png")


def props_of(scenario: Scenario, faces: Mapping[int, Path] | None = None) -> list[Prop]:
    """`faces` gives blocks, by label, another picture than their own."""
    textures = {label: texture_of(label, label in scenario.tagged) for label in scenario.blocks}
    textures |= faces or {}
    obstacles = [
        Prop(f"obstacle_{i}", box.pose, box.size[2] / 2, (Shape("box", box.size, 0),), OBSTACLE_RGB)
        for i, box in enumerate(scenario.obstacles)
    ]
    mass_kg = DUMBBELL_MASS_KG * scenario.physics.mass
    return [
        *(_dumbbell(color, pose, mass_kg) for color, pose in scenario.dumbbells.items()),
        *(_block(label, pose, textures[label]) for label, pose in scenario.blocks.items()),
        *obstacles,
    ]


def overview_of(scenario: Scenario) -> tuple[Array, Array]:
    """An eye and its target, from which a 45 degree view holds the world and the blocks' fronts."""
    blocks = np.array([pose.xy for pose in scenario.blocks.values()])
    points = np.vstack([blocks, scenario.robot.xy, *(p.xy for p in scenario.dumbbells.values())])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    radius = lengths(points - middle).max() + COURSE_SIZES.block_m
    _, bearing = Pose(*blocks.mean(axis=0)).polar(scenario.robot.xy)
    eye = Pose(middle[0], middle[1], bearing + 0.25).to_parent((1.35 * radius, 0))
    return np.r_[eye, 0.85 * radius], np.r_[middle, -0.05 * radius]


def _dumbbell(color: str, pose: Pose, mass_kg: float) -> Prop:
    sizes = COURSE_SIZES
    cube = (sizes.cube_m, sizes.cube_m, sizes.cube_m)
    handle = (sizes.handle_diameter_m, sizes.handle_diameter_m, sizes.handle_length_m)
    offset = (sizes.cube_m + sizes.handle_length_m) / 2
    shapes = (
        Shape("foot", cube, -offset),
        Shape(HANDLE, handle, 0, True),
        Shape("head", cube, offset),
    )
    z = sizes.dumbbell_height_m / 2
    return Prop(dumbbell_name(color), pose, z, shapes, COLORS[color], mass_kg=mass_kg)


def _block(label: int, pose: Pose, texture: Path) -> Prop:
    # The course's blocks weigh 50 kg, which this robot cannot shift, so they are fixed.
    side = COURSE_SIZES.block_m
    shapes = (Shape("box", (side, side, side), 0),)
    return Prop(f"block_{label}", pose, side / 2, shapes, (1, 1, 1), texture)
