"""The sensors and drivers between MuJoCo and the skills: ideal ones, or the real robot's."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rerack_core.body import Command, Image, JointStates, Odometry, Readings, Scan
from rerack_core.geometry import Array
from rerack_core.hardware import LIDARS, Hardware
from rerack_core.lens import undistorted
from rerack_core.robot_model import robot_model
from rerack_core.scenario import Scenario
from rerack_sim.base import MotorDriver, Tyres, WheelOdometer
from rerack_sim.embedded.model import ACTUATORS, FINGERS, WHEELS
from rerack_sim.embedded.sensors import Camera, Lidar
from rerack_sim.embedded.stage import EmbeddedStage
from rerack_sim.real.arm import RealGripper, with_backlash
from rerack_sim.real.base import WHEEL_REFRESH_S, RealDriver, RealGyro
from rerack_sim.real.camera import DISTORTION, LATENCY_S, RealLens
from rerack_sim.real.delay import Delay
from rerack_sim.real.lidar import RealLidar

PERIOD_S = 0.04
Rng = np.random.Generator


class Frame(NamedTuple):
    """A picture, and when it was taken."""

    stamp_s: float
    image: Image


class IdealDevices:
    """They answer at once, and err only by noise."""

    def __init__(self, stage: EmbeddedStage, scenario: Scenario, rngs: Sequence[Rng]) -> None:
        camera_rng, lidar_rng, odometry_rng = rngs
        self._stage, self._data, self._robot = stage, stage.data, robot_model()
        self.camera = Camera(stage.model, camera_rng)
        self._lidar = Lidar(stage.model, lidar_rng)
        self._odometer = WheelOdometer(self._robot, odometry_rng, scenario.physics.odometry_error)
        self._motors: MotorDriver | RealDriver = MotorDriver(self._robot)
        self._tyres = Tyres(self._robot)
        self._addresses = [stage.model.joint(name).qposadr[0] for name in ACTUATORS]
        self._scan: Scan | None = None
        self._frame: Frame | None = None

    def sense(self, periods: int) -> tuple[Readings, Frame | None]:
        """After this many control periods. The readings lack the view, which the frame gives."""
        is_due = self._is_due(periods, self._robot.lidar.rate_hz)
        if is_due and not self._stage.impairments.lidar_out:
            self._scan = self._lidar.sweep(self._data)
        if self._is_looking(periods):
            self._frame = Frame(self._data.time, self.camera.capture(self._data))
        odometry, positions = self._read_encoders()
        joints = self._joint_states(positions)
        return Readings(self._data.time, odometry, self._scan, None, joints), self._frame

    def receive(self, command: Command) -> Command:
        """With the orders that reach the arm and the gripper now."""
        return command

    def wheel_speeds(self, command: Command) -> Array:
        """For the next period, in radians a second."""
        velocity = self._motors.follow(command.linear_m_s, command.angular_rad_s, PERIOD_S)
        return self._tyres.grip(*velocity, self._stage.impairments.traction, PERIOD_S)

    def arm_targets(self, acting: Array, targets: Array) -> Array:
        """Those that act on the joints next."""
        return targets

    def _read_encoders(self) -> tuple[Odometry, Array]:
        positions = self._data.qpos[self._addresses]
        positions[WHEELS] += self._tyres.slipped_rad
        return self._odometer.update(self._data.time, positions[WHEELS]), positions

    def _joint_states(self, positions: Array) -> JointStates:
        return JointStates(self._data.time, dict(zip(ACTUATORS, positions.tolist(), strict=True)))

    def _is_looking(self, periods: int) -> bool:
        is_due = self._is_due(periods, self._robot.camera.rate_hz)
        return is_due and not self._stage.impairments.camera_out

    @staticmethod
    def _is_due(periods: int, rate_hz: float) -> bool:
        return periods % round(1 / rate_hz / PERIOD_S) == 0


class RealDevices(IdealDevices):
    """With the traits of rerack_sim.real. The sag and the camera's mount are in the model."""

    def __init__(self, stage: EmbeddedStage, scenario: Scenario, rngs: Sequence[Rng]) -> None:
        super().__init__(stage, scenario, rngs)
        (_, lidar_rng, odometry_rng), hardware = rngs, scenario.hardware or Hardware()
        self._arm_lag_s = hardware.arm_lag_s
        self._motors = self._driver = RealDriver(self._robot, hardware.lag_s)
        self._gyro, self._rng = RealGyro(odometry_rng), odometry_rng
        self._sweeps = RealLidar(LIDARS[hardware.lidar], lidar_rng)
        self._lens = RealLens(self.camera.intrinsics)
        self._gripper = RealGripper(self._robot)
        self._frames = Delay[Frame | None](None)
        self._orders: list[tuple[float, Command]] = []  # for the arm, each with its arrival

    def sense(self, periods: int) -> tuple[Readings, Frame | None]:
        time_s, turning_rad_s = self._data.time, self._stage.turning_rad_s
        scan = self._sweeps.advance(time_s, functools.partial(self._lidar.look_back, self._data))
        self._scan = self._scan if self._stage.impairments.lidar_out else scan
        if self._is_looking(periods):
            image = self._lens.expose(self.camera.capture(self._data), turning_rad_s)
            # As RosBody does, by the calibration in camera_info.
            image = undistorted(image, self.camera.intrinsics, DISTORTION)
            self._frames.send(time_s + LATENCY_S, Frame(time_s, image))
        wheels, positions = self._read_encoders()
        drive, age_s = self._robot.drive, self._rng.uniform(0, WHEEL_REFRESH_S)
        since_m = age_s * np.array(drive.wheel_speeds(wheels.linear_m_s, wheels.angular_rad_s))
        positions[WHEELS] = (self._odometer.rolled_m - since_m) / drive.wheel_radius_m
        positions[FINGERS] = self._gripper.reported_m(positions[FINGERS])
        readings = Readings(
            time_s,
            replace(self._driver.odometry, stamp_s=time_s),
            self._scan,
            None,
            self._joint_states(positions),
            gyro=self._gyro.read(time_s, turning_rad_s),
        )
        return readings, self._frames.latest(time_s)

    def receive(self, command: Command) -> Command:
        time_s = self._data.time
        self._orders.append((time_s + self._arm_lag_s - PERIOD_S / 2, command))
        late = self._orders.pop(0)[1] if self._orders[0][0] <= time_s else Command()
        gripper_m = None if late.gripper_m is None else self._gripper.true_m(late.gripper_m)
        return replace(command, arm=late.arm, gripper_m=gripper_m)

    def arm_targets(self, acting: Array, targets: Array) -> Array:
        return with_backlash(acting, targets)
