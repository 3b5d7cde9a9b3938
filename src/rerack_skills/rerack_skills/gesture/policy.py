"""A trained gesture policy, run by NumPy."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rerack_core.network import Network
from rerack_core.trained_policy import TaskId, load_policy
from rerack_skills.gesture.actuators import LOWER, NAMES, UPPER, Angles, targets_of
from rerack_skills.gesture.keyframes import LIMIT_ROWS, Keyframes

TASK = TaskId("gesture", 1)
SHIPPED_FILE = Path(__file__).with_name("policy.npz")
# By network, what it is given. A table has weights of its own for each keyframe.
INPUTS = {"mlp": "sign", "table": "keyframe"}


def observations_of(signs: Mapping[str, int], inputs: str) -> tuple[NDArray[np.int64], list[int]]:
    """The observation for each keyframe, and how many values each of its parts can take."""
    counts = list(signs.values())
    if inputs == "keyframe":
        return np.arange(sum(counts))[:, None], [sum(counts)]
    if inputs != "sign":
        raise ValueError(f"no inputs {inputs!r}; use 'sign' or 'keyframe'")
    pairs = [(sign, frame) for sign, count in enumerate(counts) for frame in range(count)]
    return np.array(pairs), [len(counts), max(counts)]


@dataclass(frozen=True, eq=False)
class GesturePolicy:
    """A Controller. Its network takes the parts of an observation as one-hot vectors, joined."""

    signs: Mapping[str, int]
    kind: str
    network: Network
    digest: str = ""  # of the keyframes that it was trained on

    @cached_property
    def keyframes(self) -> Keyframes:
        """What it answers for every keyframe."""
        observations, sizes = observations_of(self.signs, INPUTS[self.kind])
        ones = observations + np.cumsum([0, *sizes[:-1]])
        # One-hot inputs only pick rows of the first weights, which spares a square matrix.
        (_, (weights, biases)), *rest = self.network.layers
        actions = Network(rest)(weights[ones].sum(axis=1) + biases)
        return Keyframes(self.signs, np.clip(targets_of(actions), LOWER, UPPER))

    def targets(self, sign: str, frame: int, pose: Angles) -> Angles:
        return self.keyframes.targets(sign, frame, pose)

    def mae_rad(self, wanted: Keyframes) -> float:
        """For the keyframes that it is being trained on."""
        return float(np.abs(self.keyframes.poses - wanted.poses).mean())


def digest_of(keyframes: Keyframes) -> str:
    """Tells one set of keyframes from another."""
    content = json.dumps(keyframes.signs).encode() + (keyframes.poses + 0.0).tobytes()  # no -0.0
    return hashlib.sha256(content).hexdigest()[:16]


def load_gesture_policy(path: Path = SHIPPED_FILE) -> GesturePolicy:
    """Raises InputError."""
    file = load_policy(path, TASK)
    settings = file.settings
    signs, kind = settings.get("signs", dict), settings.get("network", str)
    counts = signs.values()
    if not all(type(n) is int and n > 0 for n in counts) or not 0 < sum(counts) <= LIMIT_ROWS:
        settings.fail("signs", f"expected 1 to {LIMIT_ROWS:,} keyframes, counted by sign")
    if kind not in INPUTS:
        settings.fail("network", f"expected {' or '.join(INPUTS)}")
    width = sum(observations_of(signs, INPUTS[kind])[1])
    network = file.network("actor", (width,), (len(NAMES),))
    if not network.layers or network.layers[0].kind != "Linear":
        settings.fail("actor", "does not start with a linear layer")
    return GesturePolicy(signs, kind, network, settings.get("keyframes", str))
