"""What an agent can work out from the observations so far and its own turns, and nothing else.

A change in a target's mean entropy gives away that it was seen, and the entropy of that one view.
That depends on the side it was seen from, so a few views tell which way the target faces.
"""

import functools
import math
from typing import Any

import numpy as np

from rerack_core.geometry import Array
from rerack_gym.look.compiling import compiled
from rerack_gym.look.original.rules import (
    MOST_TARGETS,
    TARGET_COUNT,
    WORLD,
    confidence_at,
    take_view,
)
from rerack_skills.look.plane import length, wrapped

FACINGS = 24
LEVELS = 200  # of confidence, in the table of gains

MEMORY = np.dtype(
    [
        ("random_state", "u8"),
        ("yaw", "f8"),  # since the episode began; the facings are in that frame
        ("side", "f8"),  # -1 while the network's inputs are mirrored
        ("nearest", "f8"),
        ("views", "f8", (MOST_TARGETS,)),
        ("gains", "f8", (MOST_TARGETS,)),  # 1 - entropy
        ("misfits", "f8", (MOST_TARGETS, FACINGS)),  # minus the log likelihood of each facing
        ("fronts", "f8", (MOST_TARGETS, 2)),  # the expected unit vector of the facing
    ]
)
_ANGLES = np.arange(FACINGS) * math.tau / FACINGS
_COS, _SIN = np.cos(_ANGLES), np.sin(_ANGLES)


@functools.cache
def gain_table() -> Array:
    """The mean and the spread of one view's gain, a row for each level of confidence."""
    gains = _sample_gains(np.zeros(1, WORLD), 300)
    return np.c_[gains.mean(axis=1), gains.std(axis=1)]


@compiled
def _sample_gains(worlds: Any, samples: int) -> Any:
    gains = np.empty((LEVELS + 1, samples))
    for level in range(LEVELS + 1):
        worlds[0].random_state = 0  # the same draws at each level keep the table smooth
        for sample in range(samples):
            gains[level, sample] = 1 - take_view(worlds[0], 0, level / LEVELS)
    return gains


@compiled
def remember(memory: Any, seen: Any, table: Any) -> None:
    """Take in one observation."""
    for i in range(int(seen[TARGET_COUNT])):
        mean = 1.0 - seen[3 * i + 2]
        if mean == memory.gains[i]:
            continue
        gain = mean + memory.views[i] * (mean - memory.gains[i])
        memory.views[i] += 1
        memory.gains[i] = mean
        ahead, left = seen[3 * i + 1], -seen[3 * i]
        from_behind = confidence_at(length(ahead, left), math.pi)
        to_robot = memory.yaw + math.atan2(left, ahead) + math.pi
        least = math.inf
        for k in range(FACINGS):
            confidence = from_behind + 0.2 * (1 - abs(wrapped(_ANGLES[k] - to_robot)) / math.pi)
            level = int(confidence * LEVELS + 0.5)
            memory.misfits[i, k] += 0.5 * ((gain - table[level, 0]) / (table[level, 1] + 0.01)) ** 2
            least = min(least, memory.misfits[i, k])
        x = y = total = 0.0
        for k in range(FACINGS):
            if memory.misfits[i, k] < least + 6:
                weight = math.exp(least - memory.misfits[i, k])
                x, y, total = x + weight * _COS[k], y + weight * _SIN[k], total + weight
        memory.fronts[i, 0], memory.fronts[i, 1] = x / total, y / total


@compiled
def expected_gain(distance: float, frontal: float, table: Any) -> float:
    """Of a view from where the expected facing points `frontal` (-1 to 1) towards the robot."""
    return table[int(confidence_at(distance, (1 - frontal) * math.pi / 2) * LEVELS + 0.5), 0]
