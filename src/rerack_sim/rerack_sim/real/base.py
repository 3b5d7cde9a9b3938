"""ROBOTIS's controller and firmware between a command and the wheels, and the IMU."""

import math

import numpy as np

from rerack_core.body import Gyro, Odometry
from rerack_core.geometry import Pose
from rerack_core.robot_model import RobotModel, Velocity
from rerack_sim.real.delay import Delay

COMMAND_STEP = 0.01  # in m/s and in rad/s, to which the driver truncates
WHEEL_CLIP_M_S = 0.267
WHEEL_REFRESH_S = 0.02  # so a wheel's angle is up to this much older than its stamp
# No figure is published for the gyro. These are usual for its kind, once calibrated at start-up.
GYRO_BIAS_RAD_S, GYRO_NOISE_RAD_S, GYRO_SCALE_ERROR = 0.01, 0.003, 0.01


class RealDriver:
    """Its odometry integrates the commands, whatever the wheels make of them."""

    def __init__(self, model: RobotModel, lag_s: float) -> None:
        self._drive, self._lag_s = model.drive, lag_s
        self._velocity = 0.0, 0.0
        self._to_wheels = Delay(self._velocity)
        self.odometry = Odometry(0.0, Pose(), 0.0, 0.0)

    def follow(self, linear: float, angular: float, period_s: float) -> Velocity:
        """The linear and angular velocity for the next period."""
        time_s, drive = self.odometry.stamp_s, self._drive
        pose = self.odometry.pose.driven(linear * period_s, angular * period_s)
        self.odometry = Odometry(time_s + period_s, pose, linear, angular)
        self._velocity = drive.ramped(self._velocity, (linear, angular), period_s)
        self._to_wheels.send(time_s + self._lag_s, self._velocity)
        late = self._to_wheels.latest(time_s + period_s / 2)
        truncated = (math.trunc(round(part / COMMAND_STEP, 6)) * COMMAND_STEP for part in late)
        left, right = np.clip(drive.wheel_speeds(*truncated), -WHEEL_CLIP_M_S, WHEEL_CLIP_M_S)
        return (left + right) / 2, (right - left) / drive.wheel_separation_m


class RealGyro:
    """Its bias and its scale are drawn once a run."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._bias, self._scale = rng.normal(0, GYRO_BIAS_RAD_S), rng.normal(1, GYRO_SCALE_ERROR)

    def read(self, time_s: float, angular_rad_s: float) -> Gyro:
        """From the true rate of turn."""
        mean = self._scale * angular_rad_s + self._bias
        return Gyro(time_s, float(self._rng.normal(mean, GYRO_NOISE_RAD_S)))
