"""What a frame shows, from the world's geometry and a segmentation of the same view."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image as Picture

from rerack_core.body import Box, Image, Intrinsics
from rerack_core.geometry import Array, Pose
from rerack_core.props import COURSE_PROPS
from rerack_sim.embedded.model import CAMERA
from rerack_sim.world import Solid

import mujoco  # isort: skip  (after rerack_sim.embedded, which picks its OpenGL)

MOST_TURN_DEG = 55
FARTHEST_DIGIT_M, FARTHEST_DUMBBELL_M = 9.0, 8.0
PLENTY_PX = 1500  # of a near dumbbell, however little of it that is


@dataclass(frozen=True)
class Sight:
    """A mark or a dumbbell in the frame. Missing it counts only if it is `readable`."""

    label: str
    box: Box
    readable: bool

    @property
    def is_mark(self) -> bool:
        """Whether it is a block's digit or tag."""
        return self.label in COURSE_PROPS and bool(COURSE_PROPS[self.label].appearance.mark)


class Surveyor:
    """Holds an OpenGL context until closed."""

    def __init__(
        self,
        model: mujoco.MjModel,
        lens: Intrinsics,
        props: Sequence[Solid],
        marks: Mapping[str, str],
    ) -> None:
        self._model, self._data, self._lens = model, mujoco.MjData(model), lens
        self._props, self._marks = props, marks
        self._inks = {prop.name: _ink_of(prop) for prop in props if prop.texture}
        self._renderer = mujoco.Renderer(model, lens.height, lens.width, max_geom=500)
        self._renderer.enable_segmentation_rendering()

    def stand_at(self, robot: Pose) -> mujoco.MjData:
        start = self._model.jnt_qposadr[self._model.body("base_footprint").jntadr[0]]
        turn = (math.cos(robot.yaw / 2), 0, 0, math.sin(robot.yaw / 2))
        self._data.qpos[start : start + 7] = (robot.x, robot.y, 0, *turn)
        mujoco.mj_forward(self._model, self._data)
        return self._data

    def sights(self) -> list[Sight]:
        self._renderer.update_scene(self._data, CAMERA)
        # The sky's geom number is -1, which finds the body number appended here.
        bodies = np.append(self._model.geom_bodyid, 0).astype(np.uint8)
        body_at = bodies[self._renderer.render()[..., 0]]
        sights: list[Sight] = []
        for prop in self._props:
            mask = (body_at == self._model.body(prop.name).id).view(np.uint8)
            if mask.any():
                sights += self._faces(prop, mask) if prop.texture else [self._dumbbell(prop, mask)]
        return sights

    def close(self) -> None:
        self._renderer.close()

    def _dumbbell(self, prop: Solid, mask: Image) -> Sight:
        """Readable if half of it shows, whether the frame or another prop takes the rest."""
        right, _, depth = self._in_camera(np.array([*prop.pose.xy, prop.z]))
        outline_m2 = sum(shape.size[0] * shape.size[2] for shape in prop.parts)
        whole_px = outline_m2 * (self._lens.focal / depth) ** 2
        shows = cv2.countNonZero(mask) >= min(whole_px / 2, PLENTY_PX)
        near = math.hypot(right, depth) <= FARTHEST_DUMBBELL_M
        return Sight(self._marks[prop.name], Box(*cv2.boundingRect(mask)), shows and near)

    def _faces(self, prop: Solid, mask: Image) -> Iterator[Sight]:
        ink, lens, half = (
            self._inks[prop.name],
            self._lens,
            COURSE_PROPS.largest_destination.width_m / 2,
        )
        eye = self._data.camera(CAMERA).xpos
        for quarter in range(4 if len(ink) else 0):
            face = prop.pose.compose(Pose(yaw=quarter * math.pi / 2)).compose(Pose(x=half))
            distance, turn = face.polar(eye[:2])
            floor = face.to_parent(np.c_[0 * ink[:, 0], ink[:, 0]])
            points = self._in_camera(np.c_[floor, prop.z + ink[:, 1]])
            if abs(turn) >= math.pi / 2 or points[:, 2].min() < 0.05:
                continue
            pixels = points[:, :2] / points[:, 2:] * lens.focal + (lens.centre_x, lens.centre_y)
            pixels = np.floor(pixels).astype(np.int32)
            inside = ((pixels >= 0) & (pixels < (lens.width, lens.height))).all(axis=1)
            seen = mask[pixels[inside, 1], pixels[inside, 0]]
            if seen.any():
                mark = self._marks[prop.name]
                facing = abs(turn) <= math.radians(MOST_TURN_DEG) and distance <= FARTHEST_DIGIT_M
                readable = mark in "123456789" and facing and inside.all() and seen.all()
                yield Sight(mark, Box(*cv2.boundingRect(pixels)), bool(readable))

    def _in_camera(self, points: Array) -> Array:
        """Right, down and ahead."""
        camera = self._data.camera(CAMERA)
        return (points - camera.xpos) @ camera.xmat.reshape(3, 3) * (1, -1, -1)


def _ink_of(block: Solid) -> Array:
    """Points of the mark: metres to the right of the face's centre, and above it."""
    with Picture.open(str(block.texture)) as face:
        dark = np.asarray(face.convert("L")) < 128
    rows, columns = np.nonzero(dark[4:-4, 4:-4])  # without the outline
    points = (np.c_[columns, rows] + 4.5) / len(dark) - 0.5
    return points * (1, -1) * COURSE_PROPS.largest_destination.width_m
