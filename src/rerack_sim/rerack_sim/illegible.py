"""Random worlds whose digits are hard to read: small, dim or partly hidden."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS
from rerack_core.scenario import Obstacle, Scenario
from rerack_sim.layouts import has_room_for_obstacle, random_world
from rerack_sim.world import texture_of

HARDSHIPS = ("small", "dim", "hidden")
SMALL_M = (0.07, 0.14)
DIM_PAPER, DIM_INK = (0.2, 0.5), (0.2, 0.6)  # of white, and of that paper
COVER_WIDTH_M, COVER_HEIGHT_M, COVER_FROM_BLOCK_M = (0.1, 0.3), (0.5, 0.9), (1.2, 2.2)


@dataclass(frozen=True)
class IllegibleWorld:
    """A scenario, with the faces that make its digits hard to read."""

    scenario: Scenario
    faces: dict[int, Path]
    hardships: dict[int, tuple[str, ...]]


def illegible_world(seed: int, folder: Path) -> IllegibleWorld:
    """`random_world(seed)`, with one to three hardships for each block. Writes into `folder`."""
    world, rng = random_world(seed), np.random.default_rng([seed, 1])
    faces, hardships = {}, {}
    for label, pose in world.blocks.items():
        chosen = rng.integers(1, 2 ** len(HARDSHIPS))
        names = [name for bit, name in enumerate(HARDSHIPS) if chosen >> bit & 1]
        if "hidden" in names:
            if cover := _cover_for(world, pose, rng):
                world = replace(world, obstacles=(*world.obstacles, cover))
            else:
                names = [name for name in names if name != "hidden"] or ["small"]
        faces[label], hardships[label] = folder / f"{label}.png", tuple(names)
        _face(label, names, rng).save(faces[label], compress_level=1)
    return IllegibleWorld(world, faces, hardships)


def _cover_for(world: Scenario, block: Pose, rng: np.random.Generator) -> Obstacle | None:
    """A post near the line from the robot to the block, if there is room for one."""
    distance_m, bearing = block.polar(world.robot.xy)
    for _ in range(50):
        width_m, along_m = rng.uniform(*COVER_WIDTH_M), rng.uniform(*COVER_FROM_BLOCK_M)
        aside_m = rng.uniform(-1, 1) * width_m * 0.75
        pose = block.compose(Pose(yaw=bearing)).compose(Pose(along_m, aside_m, math.pi / 2))
        size = (width_m, 0.1, rng.uniform(*COVER_HEIGHT_M))
        if along_m < distance_m and has_room_for_obstacle(world, size, pose):
            return Obstacle(pose, size)
    return None


def _face(label: int, hardships: list[str], rng: np.random.Generator) -> Image.Image:
    with Image.open(texture_of(label, False)) as usual:
        face = usual.convert("L")
    if "small" in hardships:
        rim = 4
        inner = ImageOps.crop(face, rim)
        usual_m = COURSE_PROPS[str(label)].appearance.mark_height_m
        side = round(inner.width * rng.uniform(*SMALL_M) / usual_m)
        face.paste(255, (rim, rim, face.width - rim, face.height - rim))
        corner = (face.width - side) // 2
        face.paste(inner.resize((side, side)), (corner, corner))
    paper = 255 * rng.uniform(*DIM_PAPER) if "dim" in hardships else 255
    ink = paper * rng.uniform(*DIM_INK) if "dim" in hardships else 0
    return face.point([round(ink + (paper - ink) * level / 255) for level in range(256)])
