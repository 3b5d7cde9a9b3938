"""What sets a real TurtleBot3 apart from an ideal one. docs/real_robot.md gives the sources."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rerack_core.geometry import Array

ARM_SHADOW_RAD = math.radians(24.5)  # on each side of straight back, where the arm hides all


@dataclass(frozen=True)
class LidarModel:
    """One of ROBOTIS's lidars. Beam i of n is period_s * i / n older than its scan's stamp."""

    period_s: float
    beams: tuple[int, int]  # the fewest and the most in a scan
    ranges_m: tuple[float, float]  # the nearest and the furthest that it measures
    declared_m: tuple[float, float]  # as its driver states them
    nothing: float  # what a beam with no return reads
    # From each range on: a standard deviation in metres, and a further one as a share of the range.
    noise: tuple[tuple[float, float, float], ...]

    def sigma_m(self, range_m: ArrayLike) -> Array:
        """The standard deviation of a return from this far."""
        starts_m, fixed_m, shares = np.array(self.noise).T
        band = np.searchsorted(starts_m, range_m, side="right") - 1
        return fixed_m[band] + shares[band] * np.asarray(range_m)


def in_arm_shadow(angles: Array) -> NDArray[np.bool_]:
    """Whether the arm hides each of these beams."""
    return abs(angles % math.tau - math.pi) < ARM_SHADOW_RAD


# The LDS-01's noise is measured. The others' is half of their makers' tolerance.
LIDARS = {
    "LDS-01": LidarModel(
        0.201,
        (360, 360),
        (0.12, 3.5),
        (0.12, 3.5),
        0.0,
        ((0, 0.0006, 0), (0.5, 0.008, 0), (1, 0.013, 0), (3, 0.023, 0)),
    ),
    "LDS-02": LidarModel(
        0.115,
        (260, 270),
        (0.16, 8.0),
        (0.0, 100.0),
        math.nan,
        ((0, 0.005, 0), (0.3, 0, 0.015), (6, 0, 0.025)),
    ),
    "LDS-03": LidarModel(
        0.1, (395, 405), (0.05, 12.0), (0.1, 100.0), math.nan, ((0, 0.005, 0), (1, 0.01, 0))
    ),
}


@dataclass(frozen=True)
class Hardware:
    """The traits that differ from one real robot to the next. Skills are told only the lidar."""

    lidar: str = "LDS-01"
    lag_s: float = 0.08  # from a command to the wheels' answer
    arm_lag_s: float = 0.1  # from a joint's target to its servo's answer
    sag_deg: float = 1.5  # of the shoulder, under the outstretched arm and a dumbbell
    camera_pitch_deg: float = 0.0  # the mount's error, downwards
    camera_yaw_deg: float = 0.0  # and to the left


TRAIT_RANGES = {
    "lag_s": (0.0, 0.2),
    "arm_lag_s": (0.0, 0.5),
    "sag_deg": (0.0, 4.0),
    "camera_pitch_deg": (-3.0, 3.0),
    "camera_yaw_deg": (-3.0, 3.0),
}
