"""Random numbers for compiled code (SplitMix64).

Each record has its own stream in its field `random_state`, so an episode depends on its seed
alone, and not on the batch that it runs in.
"""

import math
from typing import Any

import numpy as np

from rerack_gym.look.compiling import compiled


@compiled
def uniform(owner: Any, low: float = 0.0, high: float = 1.0) -> float:
    """The owner's next number, from `low` up to `high`."""
    owner.random_state += np.uint64(0x9E3779B97F4A7C15)
    bits = owner.random_state
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return low + (high - low) * float(np.int64(bits >> np.uint64(11))) * 2.0**-53


@compiled
def whole(owner: Any, lowest: int, highest: int) -> int:
    """From `lowest` to `highest`, both included."""
    return lowest + int(uniform(owner, 0.0, 1.0) * (highest - lowest + 1))


@compiled
def normal(owner: Any) -> float:
    """Of mean 0 and spread 1."""
    radius = math.sqrt(-2 * math.log(1 - uniform(owner, 0.0, 1.0)))
    return radius * math.cos(uniform(owner, 0.0, math.tau))
