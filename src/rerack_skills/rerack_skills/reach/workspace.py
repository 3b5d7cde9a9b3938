"""Where the OpenMANIPULATOR's hand may go, in training and in use."""

import math
from typing import NamedTuple

import numpy as np

from rerack_core.geometry import Array
from rerack_skills.arm.kinematics import Kinematics

# Where the dumbbell may stand, from the arm's first joint.
PROP_RANGE_M, PROP_BEARING_RAD = (0.355, 0.41), 0.38

# For the turn, the reach and the height. A step rocks a dumbbell, and is too small to topple it.
_START = np.array([0.0, 0.23, 0.10])
_STEP = np.array([0.03, 0.01, 0.01])
STEP_LIMITS = ((-12, 12), (0, 12), (-1, 1))
# The camera is lower than the shoulder, so the hand dips into its view, and levels out to stretch.
_PITCH_BY_REACH = ((0.23, 0.35), (0.95, 0.4))


class Hand(NamedTuple):
    """Steps from the start. Every such pose is within the joints' limits and touches nothing."""

    turn: int = 0
    reach: int = 0
    height: int = 0

    def moved(self, axis: int, direction: int) -> "Hand":
        """One step along an axis, as far as the limits allow."""
        steps, (lowest, highest) = list(self), STEP_LIMITS[axis]
        steps[axis] = min(max(steps[axis] + direction, lowest), highest)
        return Hand(*steps)

    def joints(self, kinematics: Kinematics) -> Array:
        """The arm's, for this pose."""
        turn, reach_m, height_m = _START + _STEP * self
        x, y, _ = kinematics.shoulder
        point = np.array([x + reach_m * math.cos(turn), y + reach_m * math.sin(turn), height_m])
        joints = kinematics.inverse(point, float(np.interp(reach_m, *_PITCH_BY_REACH)))
        assert joints is not None
        return joints
