"""What every agent knows of the robot and its camera. Metres, radians, and steps of one second.

The figures are the TurtleBot's and the course's blocks'. `discs` has a row of (x, y, radius) for
each solid thing, and in the robot's frame x is ahead and y to the left.
"""

import math
from typing import Any

from rerack_skills.look.plane import clip, length, turned_back

MOST_TARGETS = 20
ROBOT_RADIUS_M, TARGET_RADIUS_M = 0.28, 0.5
WHEEL_M, SPIN_RAD = 0.26, 1.8  # all that the wheels give in a step, spent on either
TURN_RAD = 0.8
VIEW_SLOPE = math.tan(math.radians(26))  # the whole mark must be in the frame
NEAREST_M = 1.6  # from closer, the mark's top is out of the frame
MARK_WIDTH_M = 0.3
SHORTEST_REACH_M, LONGEST_REACH_M = 2.4, 5.5
NAMED, SETTLED = 0.9, 0.99  # beliefs at which a label is given, and at which looking ends


def motion_of(speed: float, turn: float) -> tuple[float, float]:
    """The distance and the angle of one step, for an action."""
    angle = TURN_RAD * clip(turn, -1.0, 1.0)
    return clip(speed, -1.0, 1.0) * WHEEL_M * (1 - abs(angle) / SPIN_RAD), angle


def is_in_view(ahead: float, left: float) -> bool:
    """Whether the whole mark of a target there is in the frame, and near enough."""
    return abs(left) <= VIEW_SLOPE * ahead and NEAREST_M <= length(ahead, left) < LONGEST_REACH_M


def usual_quality(distance: float) -> float:
    """How good a clear view is likely to be, when the target's own reach is unknown."""
    return clip((LONGEST_REACH_M - distance) / (LONGEST_REACH_M - 2.0), 0.0, 1.0) ** 2


def line_of_sight(x: float, y: float, to_x: float, to_y: float, discs: Any) -> tuple[float, float]:
    """The share of a target's mark that shows, and how far left its worst cover is centred."""
    distance = length(to_x - x, to_y - y)
    cos, sin = (to_x - x) / distance, (to_y - y) / distance
    least_gap, cover_left = MARK_WIDTH_M, 0.0
    for k in range(len(discs)):
        along, left = turned_back(discs[k, 0] - x, discs[k, 1] - y, cos, sin)
        # Anything further is the target itself.
        if 0 < along < distance - 1.3 * TARGET_RADIUS_M:
            gap = (abs(left) - discs[k, 2]) * distance / along
            if gap < least_gap:
                least_gap, cover_left = gap, left
    return clip(0.5 + least_gap / MARK_WIDTH_M, 0.0, 1.0), cover_left


def room_at(x: float, y: float, discs: Any) -> float:
    """The distance from a point to the nearest solid thing."""
    room = math.inf
    for k in range(len(discs)):
        room = min(room, length(discs[k, 0] - x, discs[k, 1] - y) - discs[k, 2])
    return room
