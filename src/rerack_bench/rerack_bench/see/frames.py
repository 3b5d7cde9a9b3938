"""Seeded camera frames of random MuJoCo worlds, each with the truth about what it shows."""

import math
import string
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from rerack_bench.see.truth import Sight, Surveyor
from rerack_core.body import Image
from rerack_core.geometry import Pose
from rerack_core.props import COLORS, LABELS
from rerack_core.scenario import Scenario
from rerack_sim.embedded.model import CAMERA, build_model
from rerack_sim.embedded.sensors import Camera
from rerack_sim.faces import draw_face
from rerack_sim.world import Solid, solids_of

FRAMES_PER_WORLD = 5
FLOOR_M = 8.0
BLOCKS = 6
DECOYS = string.ascii_uppercase + "000   "  # one block of each world; a space is a blank face
LIGHT = (0.5, 1.3)
MOST_CAST = 0.15  # of each channel
MOST_BLUR_PX = 1.2
NOISE = (1.0, 3.0)  # levels of 255


@dataclass(frozen=True)
class Frame:
    """A picture, and what it truly shows."""

    image: Image
    sights: list[Sight]


def render_frames(families: Sequence[Sequence[Path]], seed: int) -> Iterator[Frame]:
    """An endless stream."""
    for world in count():
        rng = np.random.default_rng([seed, world])
        family = families[world % len(families)]
        with tempfile.TemporaryDirectory() as folder:
            props, marks = _random_props(rng, family[rng.integers(len(family))], Path(folder))
            model = build_model(props, Pose(), rng.uniform(*LIGHT))
            frames = []
            with (
                closing(Camera(model, rng)) as camera,
                closing(Surveyor(model, camera.intrinsics, props, marks)) as surveyor,
            ):
                for _ in range(FRAMES_PER_WORLD):
                    data = surveyor.stand_at(_viewpoint(rng, props))
                    image = _degraded(camera.render(data, CAMERA), rng)
                    frames.append(Frame(image, surveyor.sights()))
        yield from frames


def _random_props(
    rng: np.random.Generator, font: Path, folder: Path
) -> tuple[list[Solid], dict[str, str]]:
    """The props, and each one's mark or colour by its name."""
    poses: list[Pose] = []
    while len(poses) < BLOCKS + len(COLORS):
        pose = Pose(*rng.uniform((0, 0, -math.pi), (FLOOR_M, FLOOR_M, math.pi)))
        from_blocks_m = 1.5 if len(poses) < BLOCKS else 0.7
        if _is_clear(pose, poses[:BLOCKS], from_blocks_m) and _is_clear(pose, poses, 0.3):
            poses.append(pose)
    labels = rng.permutation(LABELS)[:BLOCKS].tolist()
    dumbbells = dict(zip(COLORS, poses[BLOCKS:], strict=True))
    props = solids_of(Scenario(Pose(), dumbbells, dict(zip(labels, poses, strict=False)), {}))
    marks = [*COLORS, *map(str, labels[:-1]), DECOYS[rng.integers(len(DECOYS))]]
    for i, mark in enumerate(marks):
        if props[i].texture:
            props[i] = replace(props[i], texture=_texture(mark, font, folder / f"{i}.png"))
    return props, {prop.name: mark for prop, mark in zip(props, marks, strict=True)}


def _texture(mark: str, font: Path, path: Path) -> Path:
    face = draw_face(mark.strip() or "0", font)
    if mark.isspace():
        face.paste("white", (4, 4, face.width - 4, face.height - 4))
    face.save(path, compress_level=1)
    return path


def _is_clear(pose: Pose, others: Sequence[Pose], distance_m: float) -> bool:
    return all(math.dist(pose[:2], other[:2]) >= distance_m for other in others)


def _viewpoint(rng: np.random.Generator, props: Sequence[Solid]) -> Pose:
    """Looks roughly at one prop, from docking range to 9 m. Near views come up more often."""
    blocks = [prop.pose for prop in props if prop.texture]
    while True:
        target = props[rng.integers(len(props))]
        nearest = 1.4 if target.texture else 0.25
        distance = nearest + (9 - nearest) * rng.random() ** 2
        heading = rng.uniform(-math.pi, math.pi)
        x, y = target.pose._replace(yaw=heading).to_parent((-distance, 0))
        pose = Pose(x, y, heading + rng.uniform(-0.5, 0.5))
        if _is_clear(pose, blocks, 0.8) and _is_clear(pose, [prop.pose for prop in props], 0.25):
            return pose


def _degraded(image: Image, rng: np.random.Generator) -> Image:
    blurred = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.1, MOST_BLUR_PX))
    cast = cv2.transform(blurred, np.diag(1 + rng.uniform(-MOST_CAST, MOST_CAST, 3)))
    noise = rng.standard_normal(image.shape, dtype=np.float32)
    return cv2.addWeighted(cast, 1, noise, rng.uniform(*NOISE), 0, dtype=cv2.CV_8U)
