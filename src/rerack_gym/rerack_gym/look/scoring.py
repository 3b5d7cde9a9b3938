"""Plays seeded episodes. Equal seeds give every agent the same worlds."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rerack_core.body import Image
from rerack_core.geometry import Array
from rerack_gym.look.agents import AgentMaker
from rerack_gym.look.envs import LookVectorEnv, picture_of
from rerack_gym.look.worlds import Worlds

BATCH = 250
ENOUGH = 0.95  # of the targets
FILMED_EPISODES = 3


@dataclass(frozen=True)
class Episodes:
    """A seeded set of episodes."""

    version: int
    count: int
    seed: int
    targets: int | None = None
    budget: int | None = None

    def start(self, first: int, most: int) -> Worlds:
        # Training draws its seeds from a Generator, which is another stream.
        seeds = np.random.SeedSequence(self.seed).generate_state(self.count, np.uint64)
        seeds = seeds[first : first + most]
        worlds = Worlds(self.version, len(seeds), self.targets, self.budget)
        worlds.start(seeds.astype(np.uint64))
        return worlds


@dataclass(frozen=True)
class Scores:
    """Each has an entry for each episode."""

    returns: Array
    correct: Array  # the share of the targets, at the end, by fused beliefs
    steps_to_enough: Array  # the whole budget, if it was never reached
    has_enough: Array
    collisions: Array


def play(episodes: Episodes, make_agent: AgentMaker) -> Scores:
    """Play every episode to its end."""
    starts = range(0, episodes.count, BATCH)
    return Scores(*np.hstack([_play(episodes.start(first, BATCH), make_agent) for first in starts]))


def standard_error(values: Array) -> float:
    """Of their mean."""
    return float(values.std() / math.sqrt(max(1, len(values) - 1)))


def film(episodes: Episodes, make_agent: AgentMaker, add_picture: Callable[[Image], None]) -> None:
    """The first few episodes."""
    for first in range(min(FILMED_EPISODES, episodes.count)):
        worlds, agent = episodes.start(first, 1), make_agent(1)
        while not worlds.ended[0]:
            worlds.step(agent(worlds.observations))
            add_picture(picture_of(worlds, 0))


def decision_time_ms(episodes: Episodes, make_agent: AgentMaker) -> float:
    """The median, from one observation to its action."""
    times_s = []
    for first in range(min(10, episodes.count)):
        worlds, agent = episodes.start(first, 1), make_agent(1)
        while not worlds.ended[0]:
            started_s = time.perf_counter()
            actions = agent(worlds.observations)
            times_s.append(time.perf_counter() - started_s)
            worlds.step(actions)
    return 1000 * float(np.median(times_s))


def steps_per_second(episodes: Episodes, batch: int = 1024, steps: int = 400) -> float:
    """Of the vector environment under random actions, restarts included, for each CPU second."""
    envs = LookVectorEnv(batch, episodes.version, episodes.targets, episodes.budget)
    envs.reset(seed=episodes.seed)
    actions = envs.np_random.uniform(-1, 1, (steps, batch, 2)).astype(np.float32)
    started_s = time.thread_time()
    for action in actions:
        envs.step(action)
    return batch * steps / (time.thread_time() - started_s)


def _play(worlds: Worlds, make_agent: AgentMaker) -> Array:
    truths, agent = worlds.truths, make_agent(len(worlds.truths))
    budgets, returns = truths["steps_left"].copy(), np.zeros(len(truths))
    steps, has_enough = budgets.copy(), np.zeros(len(truths), bool)
    while not worlds.ended.all():
        worlds.step(agent(worlds.observations))
        returns += worlds.rewards
        is_first = (truths["correct"] >= ENOUGH * truths["count"]) & ~has_enough
        steps[is_first] -= truths["steps_left"][is_first]
        has_enough |= is_first
    correct = truths["correct"] / truths["count"]
    return np.array([returns, correct, steps, has_enough, truths["collisions"]])
