"""The arm's servos, with their lag and backlash, and the gripper's real travel."""

import math

import numpy as np

from rerack_core.geometry import Array
from rerack_core.robot_model import FINGER_JOINTS, RobotModel

BACKLASH_RAD = math.radians(0.25)
OPENING_M = np.array([0.020, 0.075])  # between the fingers, closed and open


def with_backlash(acting: Array, targets: Array) -> Array:
    """The targets that act on the joints, which stay put until the gears' play is taken up."""
    return acting.clip(targets - BACKLASH_RAD / 2, targets + BACKLASH_RAD / 2)


class RealGripper:
    """The driver reports the URDF's travel, over which the real fingers move less far."""

    def __init__(self, model: RobotModel) -> None:
        finger = model.joints[FINGER_JOINTS[0]]
        true_m = OPENING_M / 2 - finger.origin[1]
        self._slope, self._offset_m = np.polyfit((finger.lower, finger.upper), true_m, 1)

    def true_m(self, reported_m: float) -> float:
        """A finger's place, for a position as the driver counts it."""
        return float(self._slope * reported_m + self._offset_m)

    def reported_m(self, true_m: Array) -> Array:
        """The reverse."""
        return (true_m - self._offset_m) / self._slope
