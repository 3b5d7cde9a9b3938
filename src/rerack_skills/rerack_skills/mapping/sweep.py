"""A lidar scan, cleaned and laid on the floor in the odometry frame."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rerack_core.body import Scan
from rerack_core.geometry import Array, Pose, lengths
from rerack_core.props import Prop

WIDEST_GAP_BEAMS = 3.5  # between two beams that still tell of what lies between them


@dataclass(frozen=True)
class Post:
    """A narrow thing that stands free of what is behind it, as a dumbbell does."""

    centre: Array
    range_m: float
    sigma_m: float
    is_handle: bool  # or else as wide as a cube


class Sweep:
    """Any number of beams. A zero, a NaN or a return from the robot itself says nothing at all."""

    def __init__(
        self,
        scan: Scan,
        lidar: Pose,
        is_own: Callable[[Array], NDArray[np.bool_]],
        bulkiest: Prop,
    ) -> None:
        """`bulkiest` is the largest thing that counts as a post."""
        self.scan = scan
        self.stamp_s = scan.stamp_s
        self.lidar = lidar
        self.range_max_m = scan.range_max_m
        order = np.argsort(scan.angles % math.tau)
        self._angles = scan.angles[order] % math.tau
        ranges = scan.ranges[order]
        hit = (ranges >= max(scan.range_min_m, 1e-3)) & (ranges <= scan.range_max_m)
        beams = np.c_[np.cos(self._angles), np.sin(self._angles)]
        ends = lidar.to_parent(beams * np.where(hit, ranges, 0.0)[:, None])
        self.is_empty = not hit.any()
        hit &= ~is_own(ends)
        self._ranges = np.where(hit, ranges, np.where(ranges > scan.range_max_m, np.inf, np.nan))
        self.is_blind = bool(np.isnan(self._ranges).all())
        self.points: Array = ends[hit]
        self.posts: list[Post] = []
        on_post = np.zeros(len(ranges), dtype=bool)
        for run in self._runs(hit):
            if post := self._as_post(run, ends[run], bulkiest):
                self.posts.append(post)
                on_post[run] = True
        self.surface_points: Array = ends[hit & ~on_post]

    def room_behind(self, points: Array) -> Array:
        """How far the beams on both sides of each point went past it; NaN if they say nothing."""
        local = self.lidar.to_local(points)
        after = np.searchsorted(self._angles, np.arctan2(local[:, 1], local[:, 0]) % math.tau)
        before, after = after - 1, after % len(self._angles)
        reach = np.minimum(self._ranges[before], self._ranges[after])
        # A lidar that turns with the base leaves a wedge unswept.
        gap = (self._angles[after] - self._angles[before]) % math.tau
        reach[gap > WIDEST_GAP_BEAMS * math.tau / len(self._angles)] = np.nan
        return np.minimum(reach, self.range_max_m) - lengths(local)

    def sigma_m(self, range_m: ArrayLike) -> Array:
        """The noise of a real lidar's return from this far, and 0 for any other lidar."""
        model = self.scan.model
        return model.sigma_m(np.maximum(range_m, 0)) if model else np.zeros(np.shape(range_m))

    def _runs(self, hit: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
        """The beams of each unbroken surface."""
        ranges = np.where(hit, self._ranges, -1.0)
        jump_m = np.maximum(0.06 + 0.02 * ranges, 5 * self.sigma_m(ranges))
        starts = np.flatnonzero(abs(ranges - np.roll(ranges, 1)) > jump_m)
        ends = np.r_[starts[1:], starts[:1] + len(ranges)]
        return [
            np.arange(start, end) % len(ranges)
            for start, end in zip(starts, ends, strict=True)
            if hit[start]
        ]

    def _as_post(self, run: NDArray[np.intp], points: Array, prop: Prop) -> Post | None:
        ranges = self._ranges
        range_m = float(ranges[run].mean())
        spacing_m = range_m * math.tau / len(ranges)
        # The chord, as unlike a count of beams it also tells a wall that is seen at a slant.
        width_m = math.dist(points[0], points[-1]) + spacing_m
        is_hidden = ranges[run[0] - 1] < range_m or ranges[(run[-1] + 1) % len(ranges)] < range_m
        if is_hidden or width_m > 2 * prop.radius_m + spacing_m:
            return None
        # The beams pass just above the lower cube, and meet it when the robot tilts.
        handle_m = prop.handle.size[1]
        is_handle = (len(run) - 1) * spacing_m < handle_m + 0.01
        depth_m = handle_m * math.pi / 8 if is_handle else prop.width_m / 2
        towards = points.mean(axis=0) - self.lidar.xy
        centre = self.lidar.xy + towards / np.linalg.norm(towards) * (range_m + depth_m)
        noise_m = max(0.003 + 0.008 * range_m, float(self.sigma_m(range_m)))
        sigma_m = noise_m + (0 if is_handle else 0.025)
        return Post(centre, range_m + depth_m, sigma_m, is_handle)
