"""Whether a robot could bring something to a point. It errs towards yes."""

import math
from collections.abc import Sequence

import numpy as np

from rerack_core.geometry import Array, Rectangle, lengths

FINEST_CELL_M = 0.03
MOST_CELLS = 300  # along a side


class FloorPlan:
    """The floor among fixed things, for a round robot of `radius_m` that stands at `start`."""

    def __init__(self, solids: Sequence[Rectangle], start: Array, radius_m: float) -> None:
        self._solids, self._start, self._radius_m = solids, start, radius_m
        self._reached: tuple[Array, float] | None = None

    def room_m(self, points: Array) -> Array:
        """The distance from each point to the nearest solid."""
        room = np.full(points.shape[:-1], np.inf)
        for solid in self._solids:
            np.minimum(room, solid.distance(points), out=room)
        return room

    def can_reach(self, point: Array, arm_m: float) -> bool:
        """Whether the robot can drive to within `arm_m` of the point, with nothing in between."""
        steps = 2 + int(math.dist(self._start, point) / FINEST_CELL_M)
        if self.room_m(np.linspace(self._start, point, steps)).min() > self._radius_m:
            return True
        self._reached = self._reached or self._flood()
        cells, cell_m = self._reached
        near = cells[lengths(cells - point) < arm_m + cell_m]
        return bool((self.room_m(np.linspace(near, point, 30)).min(axis=0) > 0).any())

    def _flood(self) -> tuple[Array, float]:
        """The middle of each cell that the robot can drive to, and a cell's side."""
        from scipy import ndimage  # slow to import, and most worlds are open enough to do without

        corners = np.vstack([self._start, *(solid.corners() for solid in self._solids)])
        low, high = corners.min(axis=0) - 1, corners.max(axis=0) + 1
        cell_m = max(FINEST_CELL_M, float((high - low).max()) / MOST_CELLS)
        axes = (np.arange(low[axis], high[axis], cell_m) for axis in (0, 1))
        cells = np.stack(np.meshgrid(*axes), axis=-1)
        is_free = self.room_m(cells) > self._radius_m - cell_m / math.sqrt(2)
        regions, _ = ndimage.label(is_free, np.ones((3, 3)))
        here = regions[lengths(cells - self._start) < self._radius_m + cell_m]
        return cells[is_free & np.isin(regions, here)], cell_m
