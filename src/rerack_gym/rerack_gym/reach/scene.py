"""What the two reach environments share: a MuJoCo scene that is posed, judged and drawn."""

from abc import ABC, abstractmethod
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from rerack_core.body import Image
from rerack_core.errors import MissingPartError
from rerack_core.geometry import Array
from rerack_gym.reach.rules import FLOOR_CLEARANCE_M, Ending, Score, box_gap
from rerack_sim.embedded import NO_OPENGL
from rerack_skills.reach.actions import ACTIONS, decode

# isort: split
import mujoco  # after rerack_sim.embedded, which chooses its OpenGL

Info = dict[str, Any]
PICTURE_SIZE = (512, 384)
HIDDEN_GROUP = 5  # MuJoCo draws it only when asked


class ReachScene(gymnasium.Env[Image, np.int64], ABC):
    """Joints are set directly, without dynamics. Contact is MuJoCo's own collision test."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012 (Gymnasium's own)

    def __init__(
        self,
        model: mujoco.MjModel,
        frame_shape: tuple[int, int],
        gripper: int,
        prop: int,
        spectator: mujoco.MjvCamera,
        render_mode: str | None,
    ) -> None:
        """The reward follows the gap between the geoms `gripper` and `prop`."""
        self.observation_space = Box(0, 255, (*frame_shape, 3), np.uint8)
        self.action_space = Discrete(ACTIONS)
        self.render_mode = render_mode
        self.model, self.data = model, mujoco.MjData(model)
        self._gripper, self._prop = gripper, prop
        self._spectator = spectator
        self._frame_shape = frame_shape
        self._renderers: dict[tuple[int, int], mujoco.Renderer] = {}
        self._score: Score | None = None
        self._frame = np.zeros((*frame_shape, 3), np.uint8)
        self._is_prop = model.geom_bodyid == model.geom_bodyid[prop]

    def hide_prop(self) -> None:
        """Leave the prop and its shadow out of the camera's frames. It is touched as before."""
        self.model.geom_group[self._is_prop] = HIDDEN_GROUP

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Image, Info]:
        super().reset(seed=seed)
        self._start()
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_comPos(self.model, self.data)
        mujoco.mj_camlight(self.model, self.data)
        self._score = Score(box_gap(self._bounds(self._gripper), self._bounds(self._prop)))
        self._frame = self._observe()
        return self._frame, {}

    def step(self, action: np.int64 | int) -> tuple[Image, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is no action. Give 0 to {ACTIONS - 1}.")
        if self._score is None:
            raise gymnasium.error.ResetNeeded("no episode is running. Call reset().")
        self._move(*decode(int(action)))
        mujoco.mj_kinematics(self.model, self.data)
        gripper = self._bounds(self._gripper)
        ending = Ending.FLOOR if gripper[0, 2] <= FLOOR_CLEARANCE_M else None
        if touching := self._touching():
            ending = self._judge(touching)
        reward, ending = self._score.pay(box_gap(gripper, self._bounds(self._prop)), ending)
        self._frame = self._observe()
        if ending is None:
            return self._frame, reward, False, False, {}
        self._score = None
        info = {"ending": ending.value, "is_success": ending is Ending.WIN}
        return self._frame, reward, ending is not Ending.TIMEOUT, ending is Ending.TIMEOUT, info

    def render(self) -> Any:
        """A spectator's view, and beside it the frame that the learner gets, enlarged."""
        if self.render_mode != "rgb_array":
            return None
        width, height = PICTURE_SIZE
        options = mujoco.MjvOption()
        options.geomgroup[HIDDEN_GROUP] = True
        view = self._draw(self._spectator, (height, width), options)
        rows, columns = self._frame_shape
        down = np.arange(height) * rows // height
        across = np.arange(height * columns // rows) * rows // height
        return np.hstack([view, self._frame[down][:, across]])

    def close(self) -> None:
        while self._renderers:
            self._renderers.popitem()[1].close()

    @abstractmethod
    def _start(self) -> None:
        """Pose the arm and place the prop for a new episode."""

    @abstractmethod
    def _move(self, axis: int, direction: int) -> None: ...

    def _judge(self, touching: set[int]) -> Ending:
        """`touching` holds the geoms that are in contact with the prop."""
        return Ending.WIN

    def _observe(self) -> Image:
        return self._draw("camera", self._frame_shape)

    def _touching(self) -> set[int]:
        mujoco.mj_collision(self.model, self.data)
        if not self.data.ncon:
            return set()
        pairs = self.data.contact.geom
        return set(pairs[self._is_prop[pairs][:, ::-1]].tolist())

    def _bounds(self, geom: int) -> Array:
        centre = self.data.geom_xpos[geom]
        half = abs(self.data.geom_xmat[geom].reshape(3, 3)) @ self.model.geom_aabb[geom, 3:]
        return np.array([centre - half, centre + half])

    def _draw(
        self,
        camera: str | mujoco.MjvCamera,
        shape: tuple[int, int],
        options: mujoco.MjvOption | None = None,
    ) -> Image:
        if shape not in self._renderers:
            # Clearing and resolving a larger buffer would cost more than drawing the frame.
            self.model.vis.global_.offheight, self.model.vis.global_.offwidth = shape
            try:
                self._renderers[shape] = mujoco.Renderer(self.model, *shape, max_geom=100)
            except Exception as error:  # each OpenGL back end has its own kinds
                raise MissingPartError(NO_OPENGL.format(str(error).split("\n")[0])) from error
        self._renderers[shape].update_scene(self.data, camera, options)
        return self._renderers[shape].render()


def viewpoint(
    target: tuple[float, float, float], distance_m: float, azimuth_deg: float, elevation_deg: float
) -> mujoco.MjvCamera:
    """A spectator's camera that looks at `target`."""
    camera = mujoco.MjvCamera()
    camera.lookat, camera.distance = target, distance_m
    camera.azimuth, camera.elevation = azimuth_deg, elevation_deg
    return camera
