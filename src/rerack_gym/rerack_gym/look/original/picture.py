"""One world of the original task, from above."""

from typing import Any

from rerack_core.body import Image
from rerack_core.geometry import Pose
from rerack_gym.look.canvas import ROBOT, Canvas, color_of
from rerack_gym.look.original.rules import DIAGONAL, SIDE, VIEW_SLOPE


def draw(world: Any) -> Image:
    """A world from above."""
    canvas, robot = Canvas(0, SIDE), Pose(world["x"], world["y"], world["yaw"])
    gains = 1 - world["entropies"][: world["count"]]
    canvas.cone(robot, VIEW_SLOPE, 0, DIAGONAL)
    for i, gain in enumerate(gains):
        x, y = world["places"][i]
        canvas.disc(Pose(x, y, world["facings"][i]), 14, color_of(gain), str(i + 1))
    canvas.disc(robot, 7, ROBOT)
    return canvas.finish("1 - mean entropy", gains, world["steps_left"])
