"""Drives a triangle, looks round at each corner, and reports what it has seen."""

from dataclasses import dataclass

from py_trees.composites import Sequence
from py_trees.decorators import FailureIsSuccess

import rerack

CORNERS = ((-0.6, 0.6), (-0.6, -0.6), (0.0, 0.0))  # metres ahead of the start, and to its left


@dataclass(frozen=True)
class GoTo(rerack.Goal):
    x: float
    y: float


@rerack.skill(GoTo, deadline_s=90)
def go_to(robot, goal):
    yield from rerack.together(rerack.drive_to(robot, goal.x, goal.y), rerack.stow(robot))
    return f"is at {robot.pose.x:.1f}, {robot.pose.y:.1f}"


def patrol(parts):
    def report():
        seen = sorted(parts.belief.landmarks, key=lambda thing: thing.label)
        places = [f"{thing.label} at {thing.pose.x:.1f}, {thing.pose.y:.1f}" for thing in seen]
        return f"saw {'; '.join(places) or 'nothing'}"

    tree = Sequence("Patrol", memory=True)
    for number, (x, y) in enumerate(CORNERS, 1):
        go = parts.skill(f"Go to corner {number}", GoTo(x, y))
        tree.add_child(FailureIsSuccess(f"Corner {number}, unless it is blocked", go))
        tree.add_child(parts.skill(f"Look round {number}", rerack.Perceive()))
    tree.add_child(parts.step("Report", report))
    return tree
