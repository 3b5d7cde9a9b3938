"""The network's inputs. They make no decision; they spare it learning symmetries.

Targets come sorted, so that their order in the observation does not matter, and mirrored, so that
the nearest is always on the left.
"""

import math
from typing import Any

from rerack_gym.look.compiling import compiled
from rerack_gym.look.original.memory import expected_gain
from rerack_gym.look.original.rules import LONGEST_BUDGET, STEPS_LEFT, STRIDE, TARGET_COUNT
from rerack_skills.look.plane import clip, length, turned_back

SLOTS, PER_SLOT = 4, 13  # the nearest target, then those most worth a visit
INPUTS = SLOTS * PER_SLOT + 4
SEEN_WELL_DETOUR = 600.0  # a fully known target sorts as if it stood this much further off


@compiled
def describe(memory: Any, seen: Any, table: Any, ranks: Any, out: Any) -> None:
    """Fill `out`, which comes zeroed. `ranks` is scratch space."""
    count, nearest, lacking = int(seen[TARGET_COUNT]), 0, 0.0
    memory.nearest = math.inf
    for i in range(count):
        distance = length(seen[3 * i], seen[3 * i + 1])
        ranks[i] = distance + SEEN_WELL_DETOUR * memory.gains[i]
        lacking += 1 - memory.gains[i]
        if distance < memory.nearest:
            nearest, memory.nearest = i, distance
    memory.side = -1.0 if seen[3 * nearest] > 0 else 1.0
    _describe_target(memory, seen, nearest, table, out)
    for slot in range(1, min(SLOTS, count + 1)):
        best = ranks[:count].argmin()
        ranks[best] = math.inf
        _describe_target(memory, seen, best, table, out[slot * PER_SLOT :])
    out[-4] = 2 * min(1.0, seen[STEPS_LEFT] / LONGEST_BUDGET)
    out[-3], out[-2], out[-1] = math.exp(-seen[STEPS_LEFT] / 30), 1 / max(count, 1), lacking / 2


@compiled
def _describe_target(memory: Any, seen: Any, i: int, table: Any, out: Any) -> None:
    ahead, left = seen[3 * i + 1], -seen[3 * i]
    distance = length(ahead, left)
    cos, sin = ahead / distance, left / distance
    front_ahead, front_left = turned_back(
        memory.fronts[i, 0], memory.fronts[i, 1], math.cos(memory.yaw), math.sin(memory.yaw)
    )
    away, aside = turned_back(front_ahead, front_left, cos, sin)
    aim = clip(memory.side * sin / 0.4, -1.0, 1.0)
    out[0], out[1] = cos, memory.side * sin
    out[2], out[3] = (aim, 0.0) if ahead > 0 else (0.0, aim)
    out[4], out[5] = distance / 200, 20 / (distance + 10)
    out[6] = clip(ahead / (2 * STRIDE), -1.0, 1.0)
    out[7], out[8] = 2 * memory.gains[i] - 1, 2 / math.sqrt(1 + memory.views[i])
    out[9], out[10] = away, memory.side * aside
    out[11] = length(away, aside)
    out[12] = clip(4 * (expected_gain(distance, -away, table) - memory.gains[i]), -1.0, 1.0)
