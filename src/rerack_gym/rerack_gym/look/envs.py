"""Both versions as Gymnasium environments, singly and in compiled batches."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from rerack_gym.look.versions import MOST_STEPS, ORIGINAL, version_of
from rerack_gym.look.worlds import Worlds

Floats = NDArray[np.float32]
Info = dict[str, Any]

METADATA = {"render_modes": ["rgb_array"], "render_fps": 10}


class LookEnv(gymnasium.Env[Floats, Floats]):
    """Steer to where the targets can be identified: `rerack/Look-v0` and `rerack/Look-v1`.

    Actions: speed and turn, from -1 to 1. A positive turn is to the left.
    Observations: v0 has (right, ahead, entropy) for 5 targets, the steps left and the number of
        targets. v1 has (ahead, left, radius) for 32 discs, targets first, the confidence in each
        of 20 targets, the steps left, and the numbers of targets and of discs. Spare slots are 0.
    Start state: random, with nothing seen.
    Rewards: v0 pays 10 x the targets' mean of 1 - entropy at every step. v1 pays the change in
        the share that is correctly identified, less 0.01 for a collision.
    Ending: terminates when the budget is spent, or in v1 when every belief has reached 0.99.
    Arguments: `targets` and `budget` fix those numbers; `render_mode`, "rgb_array".
    History: v0 is ReLOaD's task. v1 fuses beliefs by Bayes' rule, among solid things.
    """

    metadata = METADATA

    def __init__(
        self,
        version: int = ORIGINAL,
        targets: int | None = None,
        budget: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.worlds = Worlds(version, 1, targets, budget)
        self.observation_space, self.action_space = _spaces_of(self.worlds)
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self.worlds.start(_seeds(self.np_random, 1))
        return self.worlds.observations[0].copy(), {}

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        worlds = self.worlds
        worlds.step([action])
        seen = worlds.observations[0].copy()
        return seen, float(worlds.rewards[0]), bool(worlds.ended[0]), False, {}

    def render(self) -> Any:
        return picture_of(self.worlds, 0) if self.render_mode else None


class LookVectorEnv(VectorEnv[Any, Any, Any]):
    """What `gymnasium.make_vec` gives. An episode restarts in the step that ends it."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        version: int = ORIGINAL,
        targets: int | None = None,
        budget: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs, self.render_mode = num_envs, render_mode
        self.worlds = Worlds(version, num_envs, targets, budget)
        self._set_spaces(*_spaces_of(self.worlds))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._start(np.arange(self.num_envs))
        return self._observe(), {}

    def step(self, actions: Any) -> tuple[Floats, Any, Any, Any, Info]:
        rewards = self._advance(actions)
        ended, info = self.worlds.ended.copy(), {}
        if ended.any():
            info = {"final_obs": self._observe_last(), "_final_obs": ended}
            self._start(np.flatnonzero(ended))
        return self._observe(), rewards, ended, np.zeros_like(ended), info

    def render(self) -> Any:
        count = self.num_envs if self.render_mode else 0
        return tuple(picture_of(self.worlds, index) for index in range(count)) or None

    def _set_spaces(self, observation: Space[Any], action: Space[Any]) -> None:
        self.single_observation_space, self.single_action_space = observation, action
        self.observation_space = batch_space(observation, self.num_envs)
        self.action_space = batch_space(action, self.num_envs)

    def _start(self, which: NDArray[np.intp]) -> None:
        self.worlds.start(_seeds(self.np_random, len(which)), which)

    def _advance(self, actions: Any) -> Any:
        self.worlds.step(actions)
        return self.worlds.rewards.copy()

    def _observe(self) -> Floats:
        return self.worlds.observations.copy()

    def _observe_last(self) -> Floats:
        return self._observe()


def picture_of(worlds: Worlds, index: int) -> Any:
    """One world of the batch, from above."""
    return version_of(worlds.version).picture.draw(worlds.truths[index])


def _spaces_of(worlds: Worlds) -> tuple[Space[Any], Space[Any]]:
    return Box(-MOST_STEPS, MOST_STEPS, (worlds.rules.OBSERVED,)), Box(-1, 1, (2,))


def _seeds(rng: np.random.Generator, count: int) -> NDArray[np.uint64]:
    return rng.integers(2**64, size=count, dtype=np.uint64)
