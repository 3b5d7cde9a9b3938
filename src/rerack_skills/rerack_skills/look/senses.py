"""The network's inputs, for any number of targets and obstacles.

Training compiles these functions. The robot runs them as plain Python, so that its control loop
never waits for a compiler.
"""

import math
from typing import Any

import numpy as np

from rerack_skills.look.plane import clip, length, turned_back
from rerack_skills.look.sight import (
    MOST_TARGETS,
    NEAREST_M,
    ROBOT_RADIUS_M,
    SETTLED,
    is_in_view,
    line_of_sight,
    usual_quality,
)

SIDES = 12  # of a target, for remembering where it was looked at from
SLOTS, PER_SLOT = 4, 12  # the nearest targets that are not settled
FEELER_M = 1.5  # how far the policy senses obstacles; the shipped one was trained with it
INPUTS = SLOTS * PER_SLOT + 12 + 5

MEMORY = np.dtype(
    [
        ("random_state", "u8"),
        ("yaw", "f8"),  # the sides are in the frame that this is measured in
        ("side", "f8"),  # -1 while the network's inputs are mirrored
        ("speed", "f8"),  # the last action
        ("turn", "f8"),
        ("tried", "f8", (MOST_TARGETS, SIDES)),  # seconds of views that should have been good
    ]
)
# Symmetric about straight ahead, so that reversing their order mirrors them.
_FEELERS = np.radians([-170.0, -135, -90, -55, -30, -10, 10, 30, 55, 90, 135, 170])
_COS, _SIN = np.cos(_FEELERS), np.sin(_FEELERS)


def side_of(yaw: float, ahead: float, left: float) -> int:
    """Which side of a target faces the robot."""
    return math.floor((yaw + math.atan2(left, ahead)) * SIDES / math.tau) % SIDES


def remember(memory: Any, discs: Any, confidences: Any, duration_s: float) -> None:
    """Note from which side each unsettled target has now been looked at."""
    for i in range(len(confidences)):
        ahead, left = discs[i, 0], discs[i, 1]
        if confidences[i] < SETTLED and is_in_view(ahead, left):
            shown = line_of_sight(0.0, 0.0, ahead, left, discs)[0]
            worth = duration_s * shown * usual_quality(length(ahead, left)) ** 2
            memory["tried"][i, side_of(memory["yaw"], ahead, left)] += worth


def describe(memory: Any, discs: Any, confidences: Any, out: Any) -> None:
    """Fill `out`, which comes zeroed, mirrored so that the first target is on the left."""
    open_count, pull_ahead, pull_left = 0, 0.0, 0.0
    ranks = np.full(len(confidences), math.inf)
    for i in range(len(confidences)):
        if confidences[i] < SETTLED:
            distance = length(discs[i, 0], discs[i, 1])
            ranks[i] = distance - 0.3 * discs[i, 0] / distance
            pull_ahead += discs[i, 0] / distance
            pull_left += discs[i, 1] / distance
            open_count += 1
    side = memory["side"] = -1.0 if discs[ranks.argmin(), 1] < 0 else 1.0
    for slot in range(min(SLOTS, open_count)):
        best = int(ranks.argmin())
        ranks[best] = math.inf
        _describe_target(memory, discs, best, confidences[best], out[slot * PER_SLOT :])
    _feel(discs, side, out[SLOTS * PER_SLOT :])
    out[-5], out[-4] = pull_ahead / (open_count + 1), side * pull_left / (open_count + 1)
    out[-3], out[-2], out[-1] = open_count / 10, memory["speed"], side * memory["turn"]


def _describe_target(memory: Any, discs: Any, i: int, confidence: float, out: Any) -> None:
    side, tried, ahead, left = memory["side"], memory["tried"], discs[i, 0], discs[i, 1]
    distance = length(ahead, left)
    shown, cover_left = line_of_sight(0.0, 0.0, ahead, left, discs)
    out[0], out[1] = ahead / distance, side * left / distance
    out[2], out[3] = min(distance, 12.0) / 4 - 1, clip(distance - NEAREST_M - 0.6, -1.0, 1.0)
    out[4], out[5] = 2 * confidence - 0.2, shown
    out[6] = (1 - shown) * math.copysign(1.0, side * cover_left)
    here, towards, total = side_of(memory["yaw"], ahead, left), int(side), 0.0
    for k in range(SIDES):
        total += min(1.0, tried[i, k])
    out[7], out[8] = min(2.0, tried[i, here]), total / 3
    out[9] = out[10] = 0.0
    for k in range(1, 4):
        out[9] += 0.5 * min(1.0, tried[i, (here + towards * k) % SIDES])
        out[10] += 0.5 * min(1.0, tried[i, (here - towards * k) % SIDES])
    out[11] = 1.0


def _feel(discs: Any, side: float, out: Any) -> None:
    """For each direction, how soon the robot would touch something: 0 is not within FEELER_M."""
    for k in range(len(discs)):
        x, y, radius = discs[k, 0], side * discs[k, 1], discs[k, 2] + ROBOT_RADIUS_M
        if x * x + y * y < (FEELER_M + radius) ** 2:
            for n in range(len(_FEELERS)):
                along, aside = turned_back(x, y, _COS[n], _SIN[n])
                if along > 0 and abs(aside) < radius:
                    free = max(0.0, along - math.sqrt(radius * radius - aside * aside))
                    out[n] = max(out[n], 2 * max(0.0, 1 - free / FEELER_M) ** 2)
