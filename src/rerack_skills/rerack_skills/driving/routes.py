"""Finds routes among obstacle points: straight where there is room, else over a grid of costs."""

import itertools
import math

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from rerack_core.geometry import Array, lengths

# Distances from the robot's centre to an obstacle: to pass at all, and to turn round freely.
TIGHT_M = 0.19
ROOMY_M = 0.30  # more room than this makes a route no better
FINEST_CELL_M = 0.04  # that of the map's obstacles
MOST_CELLS = 50_000  # a longer way gets larger cells, so that planning stays quick
LONGEST_DETOUR_M = 4.0  # how far the grid reaches beyond the way's ends


def clearance_along(start: Array, end: Array, obstacles: Array) -> float:
    """The distance from a segment to the nearest obstacle."""
    step = end - start
    share = np.clip((obstacles - start) @ step / max(step @ step, 1e-12), 0, 1)
    return float(lengths(obstacles - start - share[:, None] * step).min(initial=np.inf))


def is_straight_run(start: Array, end: Array, obstacles: Array) -> bool:
    """Whether the segment is roomy, or at least nowhere tighter than at its ends."""
    at_ends = min(clearance_along(point, point, obstacles) for point in (start, end))
    return clearance_along(start, end, obstacles) >= max(TIGHT_M, min(ROOMY_M, at_ends - 0.01))


def plan_route(start: Array, goal: Array, obstacles: Array) -> Array | None:
    """Waypoints from `start` to `goal`, or None if obstacles close every way."""
    if is_straight_run(start, goal, obstacles):
        return np.array([start, goal])
    return CostMap(start, goal[None], obstacles).route_to(goal)


class CostMap:
    """The cheapest way from `start` to each cell of a grid that holds all of `goals`."""

    def __init__(self, start: Array, goals: Array, obstacles: Array) -> None:
        ends = np.vstack([start, goals])
        near = np.clip(obstacles, ends.min(0) - LONGEST_DETOUR_M, ends.max(0) + LONGEST_DETOUR_M)
        everything = np.vstack([ends, near])
        self._start = start
        self._corner = everything.min(axis=0) - 2 * ROOMY_M
        extent = everything.max(axis=0) + 2 * ROOMY_M - self._corner
        self._cell_m = max(FINEST_CELL_M, math.sqrt(extent.prod() / MOST_CELLS))
        self._shape = tuple(np.ceil(extent / self._cell_m).astype(int) + 1)

        free = np.ones(self._shape, dtype=np.uint8)
        inside = ((obstacles >= self._corner) & (obstacles <= self._corner + extent)).all(axis=1)
        free.flat[self._cells(obstacles[inside])] = 0
        self._clearance = cv2.distanceTransform(free, cv2.DIST_L2, 5).ravel() * self._cell_m
        first = int(self._cells(start))
        # A robot that stands in a tight place may leave it by any way that is no tighter.
        passable = self._clearance >= TIGHT_M
        is_by_start = lengths(self._centres(np.arange(free.size)) - start) < ROOMY_M
        passable |= is_by_start & (self._clearance >= self._clearance[first])
        self._costs, self._previous = dijkstra(
            self._graph(passable), directed=False, indices=first, return_predecessors=True
        )

    def cost_to(self, goals: Array) -> Array:
        """Metres, with tight stretches counted longer; infinite where there is no way."""
        return self._costs[self._cells(goals)]

    def route_to(self, goal: Array) -> Array | None:
        cells = [int(self._cells(goal))]
        if not np.isfinite(self._costs[cells[0]]):
            return None
        while self._previous[cells[-1]] >= 0:
            cells.append(self._previous[cells[-1]])
        return self._straightened(
            np.vstack([self._start, self._centres(np.array(cells[-2:0:-1])), goal])
        )

    def _cells(self, points: Array) -> NDArray[np.intp]:
        return np.rint((points - self._corner) / self._cell_m).astype(int) @ (self._shape[1], 1)

    def _centres(self, cells: NDArray[np.intp]) -> Array:
        return self._corner + np.stack(np.divmod(cells, self._shape[1]), axis=-1) * self._cell_m

    def _graph(self, passable: NDArray[np.bool_]) -> csr_matrix:
        tightness = np.clip((ROOMY_M - self._clearance) / (ROOMY_M - TIGHT_M), 0, None)
        cost = self._cell_m * (1 + 4 * tightness**2)
        grid = passable.reshape(self._shape)
        grid[[0, -1]] = grid[:, [0, -1]] = False  # so that no step wraps round an edge
        width = self._shape[1]
        origins = np.flatnonzero(passable)
        targets = origins[:, None] + (1, width - 1, width, width + 1)
        weights = (cost[origins, None] + cost[targets]) / 2 * (1, math.sqrt(2), 1, math.sqrt(2))
        rows, steps = np.nonzero(passable[targets])
        edges = (weights[rows, steps], (origins[rows], targets[rows, steps]))
        return csr_matrix(edges, shape=(passable.size, passable.size))

    def _straightened(self, points: Array) -> Array:
        """Skip waypoints wherever the short cut is as roomy as the way round."""
        clearance = np.minimum(self._clearance[self._cells(points)], ROOMY_M)
        kept = [0]
        for earlier, index in itertools.pairwise(range(1, len(points))):
            line = np.linspace(points[kept[-1]], points[index], index - kept[-1] + 1)
            room = self._clearance[self._cells(line)] + self._cell_m / 2
            if (room < clearance[kept[-1] : index + 1]).any():
                kept.append(earlier)
        return points[[*kept, -1]]
