"""The robot in MuJoCo, behind the same readings and commands as the real one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import mujoco
import numpy as np

from rerack_core.body import ArmTrajectory, Command, Detector, Image, JointStates, Readings, View
from rerack_core.geometry import Array
from rerack_core.mission import Verdict
from rerack_core.robot_model import robot_model
from rerack_core.scenario import Scenario
from rerack_sim import world
from rerack_sim.base import MotorDriver, Tyres, WheelOdometer
from rerack_sim.embedded.model import ACTUATORS, TIME_STEP_S
from rerack_sim.embedded.sensors import Camera, Lidar
from rerack_sim.embedded.stage import EmbeddedStage
from rerack_sim.faults import FaultInjector

PERIOD_S = 0.04
STEPS_PER_PERIOD = round(PERIOD_S / TIME_STEP_S)
_WHEELS, _ARM, _FINGERS = slice(0, 2), slice(2, 6), slice(6, 8)  # in ACTUATORS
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
        camera_rng, lidar_rng, odometry_rng, fault_rng = map(
            np.random.default_rng, np.random.SeedSequence(seed).spawn(4)
        )
        self._robot = robot_model()
        self._scenario = scenario
        self._detector = detector
        self.stage = EmbeddedStage(scenario, faces)
        self._model, self._data = self.stage.model, self.stage.data
        self._camera = Camera(self._model, camera_rng)
        self._lidar = Lidar(self._model, lidar_rng)
        self._odometer = WheelOdometer(self._robot, odometry_rng, scenario.physics.odometry_error)
        self._motors = MotorDriver(self._robot)
        self._addresses = [self._model.joint(name).qposadr[0] for name in ACTUATORS]
        self._arm: tuple[float, ArmTrajectory] | None = None  # and when it was sent
        self._tyres = Tyres(self._robot)
        self._periods = 0
        self._readings = Readings(0.0, None, None, None, None)
        self.fault_injector = FaultInjector(self.stage, faults, fault_rng)
        self.fault_injector.step()

    def sense(self) -> Readings:
        """The latest of each sensor."""
        data, last, impairments = self._data, self._readings, self.stage.impairments
        positions = data.qpos[self._addresses]
        positions[_WHEELS] += self._tyres.slipped_rad
        is_scanning = self._is_due(self._robot.lidar.rate_hz) and not impairments.lidar_out
        is_looking = self._is_due(self._robot.camera.rate_hz) and not impairments.camera_out
        self._readings = Readings(
            data.time,
            self._odometer.update(data.time, positions[_WHEELS]),
            self._lidar.sweep(data) if is_scanning else last.scan,
            self._look() if is_looking else last.view,
            JointStates(data.time, dict(zip(ACTUATORS, positions.tolist(), strict=True))),
        )
        return self._readings

    def act(self, command: Command) -> None:
        """Obey a command for one control period."""
        model, data, parts = self._model, self._data, self.stage.parts
        if command.arm is not None:
            self._arm = data.time, command.arm
        if command.gripper_m is not None:
            data.ctrl[_FINGERS] = command.gripper_m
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
        return self._camera.render(self._data, viewpoint)

    def verdict(self) -> Verdict:
        """The referee's, if the mission ended now."""
        truths = {color: self.stage.truth(color) for color in self._scenario.goal}
        return self.stage.referee.verdict(truths)

    def close(self) -> None:
        self._camera.close()

    def _is_due(self, rate_hz: float) -> bool:
        return self._periods % round(1 / rate_hz / PERIOD_S) == 0

    def _look(self) -> View:
        image = self._camera.capture(self._data)
        view = View.through(self._detector, self._data.time, image, self._camera.intrinsics)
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
        velocity = self._motors.follow(command.linear_m_s, command.angular_rad_s, PERIOD_S)
        end[_WHEELS] = self._tyres.grip(*velocity, self.stage.impairments.traction, PERIOD_S)
        if self._arm:
            sent_s, trajectory = self._arm
            end[_ARM] = trajectory.at(self._data.time + PERIOD_S - sent_s)
        return start + _SHARES * (end - start)
