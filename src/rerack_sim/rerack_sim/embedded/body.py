"""The robot in MuJoCo, behind the same readings and commands as the real one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import mujoco
import numpy as np

from rerack_core.body import ArmTrajectory, Command, Detector, Image, Readings, View
from rerack_core.geometry import Array
from rerack_core.mission import Verdict
from rerack_core.scenario import Scenario
from rerack_sim import world
from rerack_sim.embedded.devices import PERIOD_S, Frame, IdealDevices, RealDevices
from rerack_sim.embedded.model import ARM, FINGERS, TIME_STEP_S, WHEELS
from rerack_sim.embedded.stage import EmbeddedStage
from rerack_sim.faults import FaultInjector

STEPS_PER_PERIOD = round(PERIOD_S / TIME_STEP_S)
_SHARES = np.arange(1, STEPS_PER_PERIOD + 1)[:, None] / STEPS_PER_PERIOD


class EmbeddedBody:
    """Call `sense` and `act` in turn; each `act` is PERIOD_S of simulated time. Close it after."""

    def __init__(
        self,
        scenario: Scenario,
        detector: Detector,
        seed: int = 0,
        faults: Sequence[str] = (),
        faces: Mapping[int, Path] | None = None,
    ) -> None:
        *sensor_rngs, fault_rng = map(np.random.default_rng, np.random.SeedSequence(seed).spawn(4))
        self._scenario = scenario
        self._detector = detector
        self.stage = EmbeddedStage(scenario, faces)
        self._model, self._data = self.stage.model, self.stage.data
        devices = RealDevices if scenario.hardware else IdealDevices
        self._devices = devices(self.stage, scenario, sensor_rngs)
        self._arm: tuple[float, ArmTrajectory] | None = None  # and when it was sent
        self._periods = 0
        self._frame: Frame | None = None
        self._view: View | None = None
        self.fault_injector = FaultInjector(self.stage, faults, fault_rng)
        self.fault_injector.step()

    def sense(self) -> Readings:
        """The latest of each sensor."""
        readings, frame = self._devices.sense(self._periods)
        if frame and frame is not self._frame:
            self._frame, self._view = frame, self._look(frame)
        return replace(readings, view=self._view)

    def act(self, command: Command) -> None:
        """Obey a command for one control period."""
        model, data, parts = self._model, self._data, self.stage.parts
        command = self._devices.receive(command)
        if command.arm is not None:
            self._arm = data.time, command.arm
        if command.gripper_m is not None:
            data.ctrl[FINGERS] = command.gripper_m
        self.fault_injector.step()
        contacts = set()
        for controls in self._controls_for_period(command):
            data.ctrl = controls
            mujoco.mj_step(model, data)
            contacts.add(data.contact.geom.tobytes())
        # A step leaves the frames as they were before it, and the sensors need them current.
        mujoco.mj_kinematics(model, data)
        mujoco.mj_camlight(model, data)
        self._periods += 1
        pairs = np.frombuffer(b"".join(contacts), dtype=np.int32).reshape(-1, 2).tolist()
        self.stage.referee.watch(data.time, {(parts[a], parts[b]) for a, b in pairs})

    def scene(self) -> Image:
        """The whole world, for spectators."""
        eye, target = world.overview_of(self._scenario)
        towards = target - eye
        viewpoint = mujoco.MjvCamera()
        viewpoint.lookat, viewpoint.distance = target, np.linalg.norm(towards)
        viewpoint.azimuth = math.degrees(math.atan2(towards[1], towards[0]))
        viewpoint.elevation = math.degrees(math.asin(towards[2] / viewpoint.distance))
        return self._devices.camera.render(self._data, viewpoint)

    def verdict(self) -> Verdict:
        """The referee's, if the mission ended now."""
        truths = {color: self.stage.truth(color) for color in self._scenario.goal}
        return self.stage.referee.verdict(truths)

    def close(self) -> None:
        self._devices.camera.close()

    def _look(self, frame: Frame) -> View:
        view = View.through(self._detector, *frame, self._devices.camera.intrinsics)
        self.stage.labels_in_view = {detection.label for detection in view.detections}
        if not (misread := self.stage.impairments.misread):
            return view
        swapped = {**{wrong: right for right, wrong in misread.items()}, **misread}
        return replace(
            view,
            detections=[replace(d, label=misread.get(d.label, d.label)) for d in view.detections],
            guesses=[
                replace(guess, chances={swapped.get(k, k): p for k, p in guess.chances.items()})
                for guess in view.guesses
            ],
        )

    def _controls_for_period(self, command: Command) -> Array:
        """A row for each physics step, from the present controls to the period's last."""
        start = self._data.ctrl.copy()
        end = start.copy()
        end[WHEELS] = self._devices.wheel_speeds(command)
        if self._arm:
            sent_s, trajectory = self._arm
            targets = trajectory.at(self._data.time + PERIOD_S - sent_s)
            end[ARM] = self._devices.arm_targets(start[ARM], targets)
        return start + _SHARES * (end - start)
