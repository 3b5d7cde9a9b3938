"""The skills' obstacles as a grid for Nav2's static layer.

The raw scan would not do: it shows the arm and its load, and only the handle of a dumbbell.
"""

import array

import numpy as np
from nav_msgs.msg import OccupancyGrid

from rerack_core.geometry import Array
from rerack_ros.topics import ODOM_FRAME

CELL_M = 0.05  # the costmaps'
RANGE_M = 13.0  # half of the global costmap
OCCUPIED = 100


def obstacle_grid(points: Array, robot: Array) -> OccupancyGrid:
    """Just large enough for the points and the robot, which are in the odom frame."""
    near = points[(abs(points - robot) < RANGE_M).all(axis=1)]
    cells = np.floor(np.vstack([near, robot]) / CELL_M).astype(int)
    corner = cells.min(axis=0)
    width, height = (cells.max(axis=0) - corner + 1).tolist()
    values = np.zeros((height, width), np.int8)
    columns, rows = (cells[:-1] - corner).T
    values[rows, columns] = OCCUPIED
    grid = OccupancyGrid(data=array.array("b", values.tobytes()))
    grid.header.frame_id = ODOM_FRAME
    grid.info.resolution, grid.info.width, grid.info.height = CELL_M, width, height
    grid.info.origin.position.x, grid.info.origin.position.y = (corner * CELL_M).tolist()
    return grid
