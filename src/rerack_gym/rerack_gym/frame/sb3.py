"""Trains a Stable-Baselines3 model in a TrainingRun. The model's own `save` would use pickle."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

import numpy as np
import torch
from gymnasium.vector import VectorEnv
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecEnv

from rerack_gym.frame.run import TrainingRun

Measure = Callable[[], dict[str, float]]


def learn(model: Any, run: TrainingRun, measure: Measure = dict, records: int = 200) -> None:
    """Train up to `run.total` steps, which should be a whole number of rollouts.

    About `records` times, it records `measure()` and the mean return of a monitored environment.
    A resumed run starts new episodes.
    """
    torch.set_num_threads(1)  # on networks this small, threads cost more than they save
    model.set_logger(Logger(None, []))
    if done := run.keep(model=_ModelState(model)):
        model.env.seed(run.recipe.seed + done)
    if done < run.total:
        recorder = _Recorder(run, measure, run.total // records)
        model.learn(run.total - done, recorder, log_interval=None, reset_num_timesteps=False)


class BatchedEnv(VecEnv):
    """A Gymnasium VectorEnv as SB3 wants it, with Python work only for episodes that end.

    It must reset in the step that ends an episode, and give the last observations in `final_obs`.
    """

    def __init__(self, envs: VectorEnv[Any, Any, Any]) -> None:
        self._envs = envs
        self._returns = np.zeros(envs.num_envs)
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Any:
        observations, _ = self._envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        self._returns[:] = 0
        return observations.copy()

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        self._returns += rewards
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [{}] * self.num_envs
        for i in np.flatnonzero(ended):
            infos[i] = {
                "episode": {"r": self._returns[i]},
                "terminal_observation": info["final_obs"][i],
                "TimeLimit.truncated": not terminated[i],
            }
        self._returns[ended] = 0
        return observations.copy(), rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self._envs.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self._envs, attr_name)] * len(self._get_indices(indices))

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self._envs, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        return getattr(self._envs, method_name)(*args, **kwargs)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * len(self._get_indices(indices))


class _Recorder(BaseCallback):
    def __init__(self, run: TrainingRun, measure: Measure, every: int) -> None:
        super().__init__()
        self._run, self._measure, self._every = run, measure, max(every, 1)

    def _on_step(self) -> bool:
        return True

    def _on_rollout_start(self) -> None:
        if self.model.num_timesteps >= self._run.step + self._every:
            self._on_training_end()

    def _on_training_end(self) -> None:
        figures = self._measure()
        if episodes := self.model.ep_info_buffer:
            figures["mean_return"] = np.mean([episode["r"] for episode in episodes])
        self._run.record(min(self.model.num_timesteps, self._run.total), **figures)


class _ModelState:
    def __init__(self, model: Any) -> None:
        self._model = model
        # Tensors outside the networks, such as SAC's entropy weight.
        self._loose = [attrgetter(name)(model) for name in model._get_torch_save_params()[1]]
        buffer = getattr(model, "replay_buffer", None)
        self._replay = vars(buffer) if buffer else {}

    def state_dict(self) -> dict[str, Any]:
        return {
            "parameters": self._model.get_parameters(),
            "loose": self._loose,
            "counts": (self._model.num_timesteps, self._model._n_updates),
            "replay": {
                name: value
                for name, value in self._replay.items()
                if isinstance(value, np.ndarray) or name in ("pos", "full")
            },
            # SB3 draws from the global generators.
            "random": (torch.get_rng_state(), np.random.get_state()),  # noqa: NPY002
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._model.set_parameters(state["parameters"])
        for tensor, saved in zip(self._loose, state["loose"], strict=True):
            tensor.data.copy_(saved)
        self._model.num_timesteps, self._model._n_updates = state["counts"]
        self._replay.update(state["replay"])
        torch.set_rng_state(state["random"][0])
        np.random.set_state(state["random"][1])  # noqa: NPY002
