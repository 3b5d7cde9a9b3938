"""Whatever chooses actions: a trained policy, or a baseline."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rerack_core.network import Floats, Network
from rerack_gym.look.versions import version_of
from rerack_skills.look.policy import load_actor

# Takes a batch of observations and gives their actions. It remembers, so it serves one episode
# in each row, and is called once for each step.
Agent = Callable[[Floats], Floats]
AgentMaker = Callable[[int], Agent]  # for a batch of that size

BASELINES = ("random", "handmade", "greedy", "planner")


class Coder:
    """Turns observations into a network's inputs, and its outputs into actions."""

    def __init__(self, version: int, count: int) -> None:
        self._coding, self._rules = version_of(version).coding, version_of(version).rules
        self.inputs = version_of(version).inputs
        self._memories = np.zeros(count, self._coding.MEMORY)

    def forget(self, which: NDArray[np.intp]) -> None:
        """Clear the memories of these rows, whose episodes start again."""
        self._memories[which] = 0

    def encode(self, observations: ArrayLike) -> Floats:
        observations = _checked(observations, self._rules, len(self._memories))
        inputs = np.zeros((len(self._memories), self.inputs), np.float32)
        self._coding.encode(self._memories, observations, inputs)
        return inputs

    def decode(self, outputs: Floats) -> Floats:
        actions = np.empty((len(self._memories), 2), np.float32)
        self._coding.decode(self._memories, outputs, actions)
        return actions


def load_agent(version: int, path: Path | None = None) -> AgentMaker:
    """From a policy file, by default the shipped one. Raises InputError."""
    task = version_of(version)
    actor = load_actor(Path(path or task.shipped_policy), task.name, task.inputs)
    return partial(trained_agent, version, actor)


def trained_agent(version: int, actor: Network, count: int) -> Agent:
    """An agent for `count` episodes at once."""
    coder = Coder(version, count)
    return lambda observations: coder.decode(actor(coder.encode(observations)))


def baseline_agent(version: int, name: str, count: int) -> Agent:
    """One of BASELINES, for `count` episodes at once."""
    if name == "random":
        rng = np.random.default_rng(0)
        return lambda _: rng.uniform(-1, 1, (count, 2)).astype(np.float32)
    baselines, rules = version_of(version).baselines, version_of(version).rules
    states = np.zeros(count, baselines.STATE)

    def act(observations: Floats) -> Floats:
        actions = np.zeros((count, 2), np.float32)
        getattr(baselines, name)(states, _checked(observations, rules, count), actions)
        return actions

    return act


def _checked(observations: ArrayLike, rules: ModuleType, count: int) -> Floats:
    """Compiled code checks no index."""
    seen = np.ascontiguousarray(observations, np.float32)
    if seen.shape != (count, rules.OBSERVED) or not rules.are_sound(seen):
        raise ValueError(f"expected {count} of this version's observations, one in each row")
    return seen
