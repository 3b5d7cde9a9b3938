"""Times a path of the arm's joints, from rest to rest."""

import math

import numpy as np

from rerack_core.body import ArmTrajectory
from rerack_core.geometry import Array

# The joints allow 4.8 rad/s, but at full reach gravity takes most of the shoulder's torque.
TOP_SPEED_RAD_S = 3.0
TOP_ACCEL_RAD_S2 = 12.0
SAMPLE_S = 0.02  # between a trajectory's points


def timed(path: Array, pace: float = 1.0) -> ArmTrajectory:
    """Follow the rows of `path` in turn, with the least jerk for the joint that moves most.

    A `pace` of a half takes twice as long.
    """
    travelled = np.r_[0.0, np.cumsum(abs(np.diff(path, axis=0)).max(axis=1))]
    total = travelled[-1]
    # Over a unit distance in unit time, the least-jerk curve peaks at 15/8 and 10/sqrt(3).
    duration_s = max(
        total * 15 / 8 / TOP_SPEED_RAD_S,
        math.sqrt(total * 10 / math.sqrt(3) / TOP_ACCEL_RAD_S2),
        SAMPLE_S,
    )
    times_s = np.arange(math.ceil(duration_s / pace / SAMPLE_S) + 1) * SAMPLE_S
    phase = times_s / times_s[-1]
    along = total * phase**3 * (10 - 15 * phase + 6 * phase**2)
    return ArmTrajectory(times_s, np.array([np.interp(along, travelled, q) for q in path.T]).T)
