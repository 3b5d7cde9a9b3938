"""The original task: a three-joint arm, a small cylinder and a camera three metres away."""

import math
from pathlib import Path

import numpy as np

from rerack_gym.reach.rules import Ending
from rerack_gym.reach.scene import ReachScene, viewpoint
from rerack_skills.reach.variant import Variant

# isort: split
import mujoco  # after the scene, which chooses its OpenGL

START_RAD = (0.0, 0.0, 0.25)  # base, shoulder, elbow
LIMITS_RAD = (-0.75, 2.0)
POSITION_STEP_RAD = 0.15
VELOCITY_STEP_RAD, TOP_VELOCITY_RAD = 0.1, 0.2  # for each frame
PROP_RADIUS_M, PROP_BEARING_RAD = (0.8, 1.4), (-0.75, 1.0)


class ReachEnv(ReachScene):
    """Touch the prop: `rerack/Reach-v0`.

    Actions: 6. Action // 2 picks a joint; even adds and odd subtracts. The joints are the base,
        shoulder and elbow. With a fixed prop the base is locked, so they are the shoulder, the
        elbow and none.
    Observations: the camera's frame, 64 x 64 x RGB.
    Start state: shoulder 0 and elbow 0.25 rad. The prop stands 1.15 m ahead, or at random.
    Rewards: a win pays 0.2, the wrong part 0.1, and the floor or a timeout -0.1. Any other move
        pays the smoothed fall in the gap from the gripper's middle to the prop, in metres.
    Ending: terminates on contact with the prop or, failing that, the floor, and truncates after
        100 moves. The last info has `is_success` and `ending`.
    Arguments: `touch`, "any" or "gripper"; `prop`, "fixed" or "random"; `control`, "position" or
        "velocity"; `render_mode`, "rgb_array".
    History: v0 is the first version.
    """

    def __init__(
        self,
        touch: str = "any",
        prop: str = "fixed",
        control: str = "position",
        render_mode: str | None = None,
    ) -> None:
        self.variant = Variant("original", touch, prop, control)
        model = mujoco.MjModel.from_xml_path(str(Path(__file__).with_name("arm.xml")))
        geoms = model.geom("gripper_middle").id, model.geom("prop").id
        spectator = viewpoint((0.5, 0, 0.7), 3.2, 100, -20)
        super().__init__(model, self.variant.frame_shape, *geoms, spectator, render_mode)
        self._velocities = np.zeros(3)

    def _start(self) -> None:
        self.data.qpos[:], self._velocities[:] = START_RAD, 0
        if self.variant.prop == "random":
            radius_m = self.np_random.uniform(*PROP_RADIUS_M)
            bearing = self.np_random.uniform(*PROP_BEARING_RAD)
            self.data.mocap_pos[0, :2] = radius_m * math.cos(bearing), radius_m * math.sin(bearing)

    def _move(self, axis: int, direction: int) -> None:
        push = np.arange(3) == axis + (self.variant.prop == "fixed")
        if self.variant.control == "position":
            self._velocities = direction * POSITION_STEP_RAD * push
        else:
            faster = self._velocities + direction * VELOCITY_STEP_RAD * push
            self._velocities = faster.clip(-TOP_VELOCITY_RAD, TOP_VELOCITY_RAD)
        wanted = self.data.qpos + self._velocities
        self.data.qpos[:] = wanted.clip(*LIMITS_RAD)
        self._velocities[self.data.qpos != wanted] = 0

    def _judge(self, touching: set[int]) -> Ending:
        # Another part that arrives in the same move as the gripper's base does not spoil the win.
        if self.variant.touch == "any" or self.model.geom("gripper_base").id in touching:
            return Ending.WIN
        return Ending.WRONG_PART
