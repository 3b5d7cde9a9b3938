"""Remembers the lidar's returns, so that what has left its view is still avoided."""

import numpy as np

from rerack_core.geometry import Array, Pose, lengths
from rerack_skills.mapping.sweep import Sweep

CELL_M = 0.04  # returns within one count as one, which bounds their number
LIFETIME_S = 60.0  # after this, odometry has drifted too far to trust a point


class Returns:
    """Points in the map. A sweep replaces those in its view and leaves the hidden ones."""

    def __init__(self) -> None:
        self.points: Array = np.empty((0, 2))
        self._seen_s: Array = np.empty(0)

    def update(self, sweep: Sweep, fresh: Array, odometry_frame: Pose) -> None:
        """`fresh` is in the odometry frame, like the sweep."""
        in_view = sweep.room_behind(odometry_frame.to_local(self.points)) > -0.08
        keep = ~in_view & (sweep.stamp_s - self._seen_s < LIFETIME_S)
        points = np.vstack([odometry_frame.to_parent(fresh), self.points[keep]])
        seen_s = np.r_[np.full(len(fresh), sweep.stamp_s), self._seen_s[keep]]
        _, newest = np.unique(np.floor(points / CELL_M) @ (1, 1e6), return_index=True)
        self.points, self._seen_s = points[newest], seen_s[newest]

    def clear_round(self, point: Array, radius_m: float) -> None:
        keep = lengths(self.points - point) > radius_m
        self.points, self._seen_s = self.points[keep], self._seen_s[keep]
