"""The Shadow Hand's 20 actuators, so that files can be checked and policies trained without it."""

import numpy as np
from numpy.typing import NDArray

Angles = NDArray[np.float64]  # radians; the last axis runs over NAMES

_SPREAD, _KNUCKLE, _CURL = (-0.349066, 0.349066), (-0.261799, 1.5708), (0.0, 3.1415)
# WR is the wrist, TH the thumb, and FF, MF, RF and LF the first, middle, ring and little fingers.
# Each J0 drives the sum of its finger's two end joints.
LIMITS = {
    "WRJ2": (-0.523599, 0.174533),
    "WRJ1": (-0.698132, 0.488692),
    "THJ5": (-1.0472, 1.0472),
    "THJ4": (0.0, 1.22173),
    "THJ3": (-0.20944, 0.20944),
    "THJ2": (-0.698132, 0.698132),
    "THJ1": (-0.261799, 1.5708),
    "FFJ4": _SPREAD,
    "FFJ3": _KNUCKLE,
    "FFJ0": _CURL,
    "MFJ4": _SPREAD,
    "MFJ3": _KNUCKLE,
    "MFJ0": _CURL,
    "RFJ4": _SPREAD,
    "RFJ3": _KNUCKLE,
    "RFJ0": _CURL,
    "LFJ5": (0.0, 0.785398),
    "LFJ4": _SPREAD,
    "LFJ3": _KNUCKLE,
    "LFJ0": _CURL,
}
NAMES = tuple(LIMITS)
LOWER, UPPER = np.array(list(LIMITS.values())).T
MIDDLE, RANGE = (UPPER + LOWER) / 2, UPPER - LOWER
# A limit written to three decimals, such as 1.571, still means that limit.
ROUNDING_RAD = 5e-4


def targets_of(actions: NDArray[np.float32]) -> Angles:
    """An actuator's limits lie at -0.5 and 0.5.

    If actions ended at the limits, a learner that had drifted past one would find no way back.
    """
    return MIDDLE + RANGE * actions


def complaint_about(targets: Angles) -> str:
    """Names the first of 20 targets that is out of range, if one is."""
    fits = np.abs(targets - MIDDLE) <= RANGE / 2 + ROUNDING_RAD
    if fits.all():
        return ""
    i = int(fits.argmin())
    return (
        f"{NAMES[i]} (ctrl_{i + 1}) is {targets[i]:g}, outside its range of {LOWER[i]:g} to "
        f"{UPPER[i]:g} rad"
    )
