"""Notices a slipping wheel: two sweeps, or two frames, then fail to line up by odometry."""

import itertools
import math

import numpy as np
from scipy.spatial import cKDTree

from rerack_core.geometry import Array, Pose, wrap
from rerack_skills.mapping.sweep import Sweep

FEWEST_POINTS = 5  # fewer say nothing of how two scans line up
# Mean distances between the sweeps. Noise and the gaps between beams stay under the first.
ALIGNED_M, CAPPED_M = 0.024, 0.12
FURTHEST_M = 3.5  # beyond this, the gaps between beams alone pass for a slip
# Of a bearing between two frames. Further off than the second, the thing itself has moved.
STEADY_RAD, JUMPED_RAD = 0.012, 0.2
# Nearer, a dumbbell that is shifted would pass for a slip.
FAR_M = 1.5

_SLIPS = [
    Pose(shift, 0.0, turn)
    for shift, turn in itertools.product((-0.04, 0.0, 0.04), np.linspace(-0.24, 0.24, 33))
]


def slip_between(earlier: Sweep, later: Sweep, base: Pose) -> Pose | None:
    """How far the base is from `base`, its odometry at the later sweep, in its own frame."""
    # Leave out what the earlier sweep could not have seen.
    ranges_m = np.hypot(*(later.points - later.lidar.xy).T)
    in_range = ranges_m < min(later.range_max_m, FURTHEST_M) - 0.07
    compared = in_range & ~np.isnan(earlier.room_behind(later.points))
    points = base.to_local(later.points[compared])
    if min(len(points), len(earlier.points)) < FEWEST_POINTS:
        return None
    before = cKDTree(base.to_local(earlier.points))

    def mismatch_m(moved: Array) -> Array:
        distances, _ = before.query(moved, distance_upper_bound=CAPPED_M)
        return np.minimum(distances, CAPPED_M).mean(axis=-1)

    unslipped_m = mismatch_m(points)
    if unslipped_m < ALIGNED_M + later.sigma_m(ranges_m[compared]).mean() / 2:
        return None
    slipped_m = mismatch_m(np.array([slip.to_parent(points) for slip in _SLIPS]))
    return _SLIPS[slipped_m.argmin()] if slipped_m.min() < 0.65 * unslipped_m else None


def turn_between(earlier: dict[str, Array], later: dict[str, Array], camera: Pose) -> Pose | None:
    """A turn that the odometry missed, from where two frames put the same things."""
    shifts = [
        wrap(camera.polar(earlier[label])[1] - camera.polar(later[label])[1])
        for label in sorted(earlier.keys() & later.keys())
        if math.dist(camera[:2], later[label]) > FAR_M
    ]
    turn = float(np.median(shifts)) if shifts else 0.0
    return Pose(yaw=turn) if STEADY_RAD < abs(turn) < JUMPED_RAD else None
