"""The base's true motion, where its odometry only adds up the commands, as ROBOTIS's does."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from rerack_core.body import Odometry, Readings
from rerack_core.geometry import Array, Pose
from rerack_core.robot_model import WHEEL_JOINTS, Drive

LAGS_S = np.arange(0.0, 0.33, 0.02)  # those that are tried
# Between the wheels' turn and the gyro's, over the last moments. The angles' own age explains less.
SLIP_RAD, SLIP_MEMORY_S = 0.06, 0.3
STALE_GYRO_S = 0.1
STILL_M_S = 0.002
BIAS_MEMORY = 0.98  # of each reading at rest
FASTEST_M_S = 1.0  # a wheel that seems quicker has had its count reset


class DeadReckoning:
    """Goes by the wheels' angles, or by the gyro while a wheel slips, and learns the base's lag.

    Without a gyro or the wheels' angles, it passes the robot's odometry on as it is.
    """

    def __init__(self, drive: Drive, first: Odometry) -> None:
        self._drive = drive
        self._odometry = first
        self._last: tuple[float, Array, float] | None = None  # a stamp, the wheels and the gyro
        self._bias_rad_s = self._missed_rad = 0.0
        # The middle of each command's period, and its velocity after the limits on acceleration.
        self._commands = deque([(first.stamp_s, 0.0, 0.0)], maxlen=25)
        self._misfits = np.zeros(len(LAGS_S))
        self.lead = Pose()  # where the commands under way will take the base, in its own frame
        self.driver_frame = Pose()  # the frame of the robot's own odometry, in that of this one

    @property
    def lag_s(self) -> float:
        """From a command to the wheels' answer, as far as the driving so far has shown."""
        return float(LAGS_S[self._misfits.argmin()])

    def refine(self, readings: Readings) -> Readings:
        """The same readings, with this odometry in place of the robot's."""
        commanded, joints, gyro = readings.odometry, readings.joints, readings.gyro
        if not (commanded and joints and gyro) or WHEEL_JOINTS[0] not in joints.positions:
            return readings
        angles = np.array([joints.positions[wheel] for wheel in WHEEL_JOINTS])
        rolled_m = self._drive.wheel_radius_m * angles
        stamp_s, last = joints.stamp_s, self._last
        if last is None or stamp_s > last[0]:
            self._last = stamp_s, rolled_m, gyro.angular_rad_s
        if last is None:
            self._odometry = replace(commanded, stamp_s=stamp_s)
        elif (period_s := stamp_s - last[0]) > 0:
            is_fresh = stamp_s - gyro.stamp_s < STALE_GYRO_S
            turning = (last[2] + gyro.angular_rad_s) / 2 if is_fresh else None
            distance_m, turn = self._step(rolled_m - last[1], turning, period_s)
            pose = self._odometry.pose.driven(distance_m, turn)
            self._odometry = Odometry(stamp_s, pose, distance_m / period_s, turn / period_s)
            self._look_ahead(commanded, period_s)
        soon = self._odometry.pose.compose(self.lead)
        self.driver_frame = soon.compose(Pose().relative_to(commanded.pose))
        return replace(readings, odometry=self._odometry)

    def _step(
        self, rolled_m: Array, gyro_rad_s: float | None, period_s: float
    ) -> tuple[float, float]:
        """The distance and the turn."""
        fastest_m_s, half_m = abs(rolled_m).max() / period_s, self._drive.wheel_separation_m / 2
        left, right = rolled_m.tolist() if fastest_m_s < FASTEST_M_S else (0.0, 0.0)
        distance_m, turn = (left + right) / 2, (right - left) / 2 / half_m
        if gyro_rad_s is None:
            return distance_m, turn
        turning = gyro_rad_s - self._bias_rad_s
        self._missed_rad *= math.exp(-period_s / SLIP_MEMORY_S)
        self._missed_rad += turning * period_s - turn
        if abs(missed := self._missed_rad) > SLIP_RAD:
            self._missed_rad = 0.0
            # A wheel that slips has rolled too far, and it is the one that explains the turn.
            is_left = missed * left > -missed * right
            return distance_m + missed * half_m * (-1 if is_left else 1), turn + missed
        if fastest_m_s < STILL_M_S:
            self._bias_rad_s += (1 - BIAS_MEMORY) * turning
        return distance_m, turn

    def _look_ahead(self, commanded: Odometry, period_s: float) -> None:
        now, wanted = self._odometry, (commanded.linear_m_s, commanded.angular_rad_s)
        ramped = self._drive.ramped(self._commands[-1][1:], wanted, period_s)
        self._commands.append((now.stamp_s - period_s / 2, *ramped))
        times_s, linears, angulars = np.array(self._commands).T
        expected = np.interp(times_s[-1] - LAGS_S, times_s, angulars)
        self._misfits += np.square(expected - now.angular_rad_s)
        if lag_s := self.lag_s:
            moments_s = now.stamp_s - lag_s * np.array([1, 3, 5]) / 6
            linear, angular = (np.interp(moments_s, times_s, v).mean() for v in (linears, angulars))
            self.lead = Pose().driven(float(linear) * lag_s, float(angular) * lag_s)
        else:
            self.lead = Pose()
