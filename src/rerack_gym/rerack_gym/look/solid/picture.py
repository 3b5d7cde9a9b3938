"""One world of the second version, from above."""

import math
from typing import Any

from rerack_core.body import Image
from rerack_core.geometry import Pose
from rerack_gym.look.canvas import GREY, ROBOT, Canvas, color_of
from rerack_skills.look.sight import LONGEST_REACH_M, NEAREST_M, ROBOT_RADIUS_M, VIEW_SLOPE


def draw(world: Any) -> Image:
    """A world from above."""
    discs, beliefs = world["discs"][: world["solids"]], world["confidences"][: world["count"]]
    half_m = abs(discs[:, :2]).max() + 3
    canvas, robot = Canvas(-half_m, half_m), Pose(world["x"], world["y"], world["yaw"])
    canvas.cone(robot, VIEW_SLOPE, NEAREST_M, LONGEST_REACH_M)
    for i, (x, y, radius) in enumerate(discs):
        if i < len(beliefs):
            canvas.disc(Pose(x, y, world["facings"][i]), radius, color_of(beliefs[i]), str(i + 1))
        else:
            canvas.disc(Pose(x, y, math.nan), radius, GREY)
    canvas.disc(robot, ROBOT_RADIUS_M, ROBOT)
    return canvas.finish("belief in the likeliest class", beliefs, world["steps_left"])
