"""The base's motor driver, tyres and odometer, which both simulators share."""

import math

import numpy as np

from rerack_core.body import Odometry
from rerack_core.geometry import Array, Pose
from rerack_core.robot_model import RobotModel, Velocity


class MotorDriver:
    """Follows a velocity command within the limits on acceleration and wheel speed."""

    def __init__(self, model: RobotModel) -> None:
        self._drive = model.drive
        self._velocity = 0.0, 0.0

    def follow(self, linear: float, angular: float, period_s: float) -> Velocity:
        """The linear and angular velocity for the next period."""
        drive = self._drive
        ramped = drive.ramped(self._velocity, drive.limited(linear, angular), period_s)
        self._velocity = drive.limited(*ramped)
        return self._velocity


class Tyres:
    """Slipping wheels turn further than they move the robot, and their encoders count it all."""

    def __init__(self, model: RobotModel) -> None:
        self._drive = model.drive
        self.slipped_rad = np.zeros(2)

    def grip(
        self, linear: float, angular: float, traction: tuple[float, float], period_s: float
    ) -> Array:
        """The part of each wheel's turning, in radians a second, that moves the robot."""
        turning = np.array(self._drive.wheel_speeds(linear, angular)) / self._drive.wheel_radius_m
        gripping = turning * traction
        self.slipped_rad += (turning - gripping) * period_s
        return gripping


class WheelOdometer:
    """Integrates the wheels' angles, with an error in each wheel's size and noise as it rolls."""

    def __init__(
        self, model: RobotModel, rng: np.random.Generator, error_factor: float = 1.0
    ) -> None:
        self._model = model
        self._rng = rng
        self._noise = model.odometry.noise * error_factor
        scales = rng.normal(1, model.odometry.scale_error * error_factor, 2)
        self._radii = model.drive.wheel_radius_m * scales
        self._pose = Pose()
        self.rolled_m = np.zeros(2)  # by each wheel so far, with those errors
        self._last: tuple[float, Array] | None = None

    def update(self, stamp_s: float, wheel_angles: Array) -> Odometry:
        """`wheel_angles` is left, then right."""
        last_stamp_s, last_angles = self._last or (-math.inf, wheel_angles)
        self._last = stamp_s, wheel_angles
        rolled = (wheel_angles - last_angles) * self._radii
        left, right = self._rng.normal(rolled, self._noise * np.sqrt(abs(rolled)))
        self.rolled_m += left, right
        distance = float(left + right) / 2
        turn = float(right - left) / self._model.drive.wheel_separation_m
        self._pose = self._pose.driven(distance, turn)
        period_s = max(stamp_s - last_stamp_s, 1e-6)
        return Odometry(stamp_s, self._pose, distance / period_s, turn / period_s)
