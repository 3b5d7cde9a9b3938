"""A scenario as solid shapes, lights and frictions. Both simulators build their world from this."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import rerack_config
from rerack_core.geometry import Array, Pose, lengths
from rerack_core.props import COURSE_PROPS, Part, Triple
from rerack_core.scenario import Scenario

Quaternion = tuple[float, float, float, float]  # w first

ROBOT = "robot"
FLOOR = "floor"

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
class Solid:
    """A prop or an obstacle, as a simulator needs it. Its frame is at its centre."""

    name: str
    pose: Pose
    parts: tuple[Part, ...]
    rgb: Triple
    texture: Path | None = None  # shown on every face
    mass_kg: float | None = None  # None is fixed to the floor

    @classmethod
    def box(cls, name: str, pose: Pose, size: Triple) -> "Solid":
        """An obstacle."""
        return cls(name, pose, (Part("box", size),), OBSTACLE_RGB)

    @property
    def z(self) -> float:
        """The height of its centre, as it stands."""
        return self.parts[-1].top_m / 2

    @property
    def volume_m3(self) -> float:
        """Of all its parts."""
        return sum(part.volume_m3 for part in self.parts)


def quaternion_of(yaw: float, roll: float = 0.0) -> Quaternion:
    """For a turn about the vertical, with w first."""
    cos, sin = math.cos(yaw / 2), math.sin(yaw / 2)
    upright, tipped = math.cos(roll / 2), math.sin(roll / 2)
    return cos * upright, cos * tipped, sin * tipped, sin * upright


def dumbbell_name(color: str) -> str:
    """Its model's name in both simulators."""
    return f"{color}_dumbbell"


def texture_of(label: int, is_tagged: bool) -> Path:
    """The picture on a block's sides."""
    return rerack_config.TEXTURES / (f"tag_{label}.png" if is_tagged else f"{label}.png")


def solids_of(scenario: Scenario, faces: Mapping[int, Path] | None = None) -> list[Solid]:
    """`faces` gives blocks, by label, another picture than their own."""
    solids = []
    for color, pose in scenario.dumbbells.items():
        prop = COURSE_PROPS[color]
        mass_kg = prop.mass_kg and prop.mass_kg * scenario.physics.mass
        solids.append(
            Solid(dumbbell_name(color), pose, prop.parts, prop.appearance.rgb, None, mass_kg)
        )
    for label, pose in scenario.blocks.items():
        prop = COURSE_PROPS[str(label)]
        face = (faces or {}).get(label) or texture_of(label, label in scenario.tagged)
        solids.append(Solid(f"block_{label}", pose, prop.parts, prop.appearance.rgb, face))
    boxes = enumerate(scenario.obstacles)
    return solids + [Solid.box(f"obstacle_{i}", box.pose, box.size) for i, box in boxes]


def overview_of(scenario: Scenario) -> tuple[Array, Array]:
    """An eye and its target, from which a 45 degree view holds the world and the blocks' fronts."""
    blocks = np.array([pose.xy for pose in scenario.blocks.values()])
    points = np.vstack([blocks, scenario.robot.xy, *(p.xy for p in scenario.dumbbells.values())])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    radius = lengths(points - middle).max() + COURSE_PROPS.largest_destination.width_m
    _, bearing = Pose(*blocks.mean(axis=0)).polar(scenario.robot.xy)
    eye = Pose(middle[0], middle[1], bearing + 0.25).to_parent((1.35 * radius, 0))
    return np.r_[eye, 0.85 * radius], np.r_[middle, -0.05 * radius]
