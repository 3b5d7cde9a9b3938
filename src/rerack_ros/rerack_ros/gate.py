"""Decides whether the base may move."""

import math

import numpy as np

from rerack_core.body import Scan


class Gate:
    """Times are those of arrival, because the robot's computer may keep another clock."""

    def __init__(self) -> None:
        self._command_s = self._scan_s = -math.inf

    def take_command(self, time_s: float, linear: float, angular: float) -> None:
        self._command_s = time_s if math.isfinite(linear + angular) else -math.inf

    def take_scan(self, time_s: float, scan: Scan, may_be_empty: bool = False) -> None:
        # Only zeros and NaNs mean a blind lidar, or a real one on open floor. A map can tell which.
        if may_be_empty or np.any(scan.ranges > 0):
            self._scan_s = time_s

    def objection(self, time_s: float, command_timeout_s: float, scan_timeout_s: float) -> str:
        """Why the base must stand still, or nothing."""
        # A negative age means that the clock was reset.
        if not 0 <= time_s - self._scan_s <= scan_timeout_s:
            return "no fresh scan"
        if not 0 <= time_s - self._command_s <= command_timeout_s:
            return "no fresh command"
        return ""
