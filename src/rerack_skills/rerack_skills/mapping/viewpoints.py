"""Chooses where to look from next: the place that shows the most unseen floor for the drive."""

import math

import numpy as np
from numpy.typing import NDArray

from rerack_core.geometry import Array, Rectangle, lengths
from rerack_skills.mapping.world_model import WorldModel

SEARCH_RADIUS_M = 6.0  # round the robot's start
CELL_M = 0.1  # of the grid of floor that has been seen
SIGHT_M = 5.0  # as far as a search counts on the camera
# From nearer than this, a digit's top is out of the frame.
READING_M = 1.3
# A surface that the lidar has met and the camera has not read is likely to be a block.
UNREAD_SURFACE_WORTH = 40.0
LEAST_WORTH_M2 = 0.15

_HALF_CELLS = round((SEARCH_RADIUS_M + SIGHT_M) / CELL_M) + 1
_SIDE = 2 * _HALF_CELLS + 1
_ANGLES = np.linspace(0, math.tau, 360, endpoint=False)
_RANGES = np.arange(CELL_M / 2, SIGHT_M, 0.7 * CELL_M)
_RAYS = _RANGES[:, None] * np.c_[np.cos(_ANGLES), np.sin(_ANGLES)][:, None]


def next_viewpoint(
    world: WorldModel, visited: list[Array], unreachable: list[Array]
) -> Array | None:
    """None when nothing worth a drive is left unseen."""
    centres = (np.stack(np.divmod(np.arange(_SIDE**2), _SIDE), axis=-1) - _HALF_CELLS) * CELL_M
    from_start_m = lengths(centres)
    worth = np.exp(-from_start_m / 3) * (from_start_m < SEARCH_RADIUS_M) * CELL_M**2
    obstacles = world.obstacles()
    solid = np.zeros(_SIDE**2, dtype=bool)
    solid[_cells(obstacles)] = True
    worth[solid] *= UNREAD_SURFACE_WORTH
    for landmark in world.landmarks.all():
        outside_m = Rectangle(landmark.pose, landmark.width_m, landmark.width_m).distance(centres)
        solid |= outside_m < 0
        worth[outside_m < 1.5 * CELL_M] = 0
    for point in visited:
        worth[_seen_from(point, solid, _RAYS)] = 0

    best, best_rate = None, 0.0
    steps = np.arange(-SEARCH_RADIUS_M, SEARCH_RADIUS_M, 0.75)
    for candidate in np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2):
        avoided = np.vstack([obstacles, *visited, *unreachable])
        is_free = lengths(avoided - candidate).min() > 0.4 and not solid[_cells(candidate)]
        if is_free and math.hypot(*candidate) < SEARCH_RADIUS_M:
            shown = worth[_seen_from(candidate, solid, _RAYS[::3])].sum()
            # Stopping to look round takes as long as driving a metre.
            rate = shown / (math.dist(candidate, world.robot[:2]) + 1.0)
            if shown > LEAST_WORTH_M2 and rate > best_rate:
                best, best_rate = candidate, rate
    return best


def _cells(points: Array) -> NDArray[np.intp]:
    cells = np.clip(np.rint(points / CELL_M).astype(int) + _HALF_CELLS, 0, _SIDE - 1)
    return cells[..., 0] * _SIDE + cells[..., 1]


def _seen_from(point: Array, solid: NDArray[np.bool_], rays: Array) -> NDArray[np.bool_]:
    cells = _cells(point + rays)
    is_solid = solid[cells]
    solid_so_far = is_solid.cumsum(axis=1)
    is_read = is_solid & (solid_so_far <= 2) & (_RANGES > READING_M)
    seen = np.zeros_like(solid)
    seen[cells[(solid_so_far == 0) | is_read]] = True
    return seen
