"""The truth inside MuJoCo, for the referee to read and for faults to change."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import mujoco
import numpy as np

from rerack_core.geometry import Pose
from rerack_core.props import Triple
from rerack_core.robot_model import FINGER_JOINTS
from rerack_core.scenario import Scenario
from rerack_sim import world
from rerack_sim.embedded.model import build_model, give_traits
from rerack_sim.faults import BARRIER, Impairments
from rerack_sim.referee import DumbbellTruth, Part, Referee
from rerack_sim.world import Quaternion


class EmbeddedStage:
    """The true state of the MuJoCo world, for the referee and the faults."""

    def __init__(self, scenario: Scenario, faces: Mapping[int, Path] | None = None) -> None:
        props = [*world.solids_of(scenario, faces), BARRIER]
        self._scenario = scenario
        self.model = build_model(props, scenario.robot, scenario.light, scenario.physics.friction)
        if scenario.hardware:
            give_traits(self.model, scenario.hardware)
        self.data = mujoco.MjData(self.model)
        mujoco.mj_forward(self.model, self.data)
        self.referee = Referee(scenario)
        self.parts = [self._part_of(geom) for geom in range(self.model.ngeom)]
        self.impairments = Impairments()
        self.labels_in_view: set[str] = set()

    @property
    def time_s(self) -> float:
        return self.data.time

    @property
    def robot(self) -> Pose:
        return self._pose_of("base_footprint")

    @property
    def speed_m_s(self) -> float:
        return self._speed_of("base_footprint")

    @property
    def turning_rad_s(self) -> float:
        return float(self.data.joint(self.model.body("base_footprint").jntadr[0]).qvel[5])

    @property
    def load(self) -> str:
        return self.referee.load

    @property
    def is_closing_gripper(self) -> bool:
        return bool(self.data.actuator(FINGER_JOINTS[0]).ctrl[0] < 0)

    @property
    def world(self) -> Scenario:
        standing = [color for color in self._scenario.goal if color != self.load]
        poses = {color: self._pose_of(world.dumbbell_name(color)) for color in standing}
        return replace(self._scenario, dumbbells=poses)

    def truth(self, color: str) -> DumbbellTruth:
        name = world.dumbbell_name(color)
        x, y, _ = self._pose_of(name)
        tilt = math.acos(np.clip(self.data.body(name).xmat[8], -1, 1))
        return DumbbellTruth(x, y, tilt, self._speed_of(name))

    def move_prop(self, name: str, position: Triple, quaternion: Quaternion) -> None:
        body = self.model.body(name)
        if (index := body.mocapid[0]) >= 0:
            self.data.mocap_pos[index], self.data.mocap_quat[index] = position, quaternion
        else:
            joint = self.data.joint(body.jntadr[0])
            joint.qpos[:], joint.qvel[:] = (*position, *quaternion), 0

    def _pose_of(self, name: str) -> Pose:
        body = self.data.body(name)
        return Pose(
            float(body.xpos[0]), float(body.xpos[1]), math.atan2(body.xmat[3], body.xmat[0])
        )

    def _speed_of(self, name: str) -> float:
        first = self.model.body(name).dofadr[0]
        return float(np.linalg.norm(self.data.qvel[first : first + 3]))

    def _part_of(self, geom_id: int) -> Part:
        geom = self.model.geom(geom_id)
        if not geom.name:
            return Part(world.ROBOT, self.model.body(geom.bodyid[0]).name)
        owner, _, piece = geom.name.partition("/")
        return Part(owner, piece)
