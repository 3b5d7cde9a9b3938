"""The embedded camera and lidar, with their noise."""

import math

import cv2
import mujoco
import numpy as np

from rerack_core.body import Image, Intrinsics, Scan
from rerack_core.errors import MissingPartError
from rerack_core.geometry import Array
from rerack_core.robot_model import robot_model
from rerack_sim.embedded import NO_OPENGL
from rerack_sim.embedded.model import CAMERA


class Camera:
    """Holds an OpenGL context until closed."""

    def __init__(self, model: mujoco.MjModel, rng: np.random.Generator) -> None:
        spec = robot_model().camera
        centre = (spec.width / 2, spec.height / 2)
        self.intrinsics = Intrinsics(spec.width, spec.height, spec.focal_px, *centre)
        try:
            self._renderer = mujoco.Renderer(model, spec.height, spec.width, max_geom=500)
        except Exception as error:  # each OpenGL back end has its own kinds
            raise MissingPartError(NO_OPENGL.format(str(error).split("\n")[0])) from error
        # Drawing the sky would double the time, so it is painted over what is left pure black.
        self._renderer.scene.flags[mujoco.mjtRndFlag.mjRND_SKYBOX] = False
        sky = model.tex_data[model.texture("sky").adr[0]]
        self._sky = np.full((spec.height, spec.width, 3), sky)
        self._rng = rng
        # Fresh noise would cost more than the picture, so each frame takes a slice of this.
        noise = rng.standard_normal(2 * spec.height * spec.width * 3, dtype=np.float32)
        self._noise = np.rint(128 + 255 * spec.noise * noise).astype(np.uint8)

    def capture(self, data: mujoco.MjData) -> Image:
        """The robot's own view."""
        image = self.render(data, CAMERA)
        start = self._rng.integers(image.size)
        noise = self._noise[start : start + image.size].reshape(image.shape)
        return cv2.addWeighted(image, 1, noise, 1, -128)

    def render(self, data: mujoco.MjData, viewpoint: str | mujoco.MjvCamera) -> Image:
        self._renderer.update_scene(data, viewpoint)
        image = self._renderer.render()
        is_sky = cv2.compare(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), 0, cv2.CMP_EQ)
        return cv2.copyTo(self._sky, is_sky, image)

    def close(self) -> None:
        self._renderer.close()


class Lidar:
    """Casts the beams, and adds the noise."""

    def __init__(self, model: mujoco.MjModel, rng: np.random.Generator) -> None:
        self._model = model
        self._rng = rng
        self._spec = robot_model().lidar
        self._body = model.body("base_scan").id
        self._base_joint = model.body("base_footprint").jntadr[0]
        self._angles = np.linspace(0, math.tau, self._spec.beams, endpoint=False)
        self._beams = np.c_[np.cos(self._angles), np.sin(self._angles), 0 * self._angles]

    def sweep(self, data: mujoco.MjData) -> Scan:
        spec = self._spec
        beams = self._beams @ data.xmat[self._body].reshape(3, 3).T
        ranges = self._cast(data, data.xpos[self._body], beams)
        ranges += self._rng.normal(0, spec.noise_m, spec.beams)
        ranges = np.round(ranges / spec.resolution_m) * spec.resolution_m
        ranges[ranges > spec.range_max_m] = np.inf
        ranges[ranges < spec.range_min_m] = -np.inf
        return Scan(data.time, self._angles, ranges, spec.range_min_m, spec.range_max_m)

    def look_back(self, data: mujoco.MjData, angles: Array, ages_s: Array) -> Array:
        """The true ranges of beams that left a moment ago, when the base stood a little apart."""
        velocity = data.joint(self._base_joint).qvel
        angles = angles - velocity[5] * ages_s
        beams = np.c_[np.cos(angles), np.sin(angles), 0 * angles]
        origin = data.xpos[self._body] - velocity[:3] * ages_s.mean()
        return self._cast(data, origin, beams @ data.xmat[self._body].reshape(3, 3).T)

    def _cast(self, data: mujoco.MjData, origin: Array, beams: Array) -> Array:
        ranges = np.empty(len(beams))
        mujoco.mj_multiRay(
            self._model,
            data,
            pnt=origin,
            vec=beams.ravel(),
            geomgroup=None,
            flg_static=True,
            bodyexclude=self._body,
            geomid=np.empty(len(beams), dtype=np.int32),
            dist=ranges,
            normal=None,
            nray=len(beams),
            cutoff=mujoco.mjMAXVAL,
        )
        return np.where(ranges < 0, np.inf, ranges)
