"""Stable-Baselines3's PPO and SAC, on encoded inputs and with the reward paid early."""

from functools import partial
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray
from stable_baselines3 import PPO, SAC
from torch import nn

from rerack_core.network import Floats, Network
from rerack_gym.frame.run import TrainingRun
from rerack_gym.frame.sb3 import BatchedEnv, learn
from rerack_gym.look.agents import Coder, trained_agent
from rerack_gym.look.envs import LookVectorEnv
from rerack_gym.look.scoring import Episodes, play
from rerack_gym.look.versions import ORIGINAL, version_of

RECORDS, RECORDED_EPISODES = 40, 250
RECORDED_SEED = 2**32  # and up, clear of the seeds that people score on


class Practice(LookVectorEnv):
    """What the learner sees: the network's inputs and outputs, and each change in `worth`."""

    def __init__(self, num_envs: int, version: int) -> None:
        super().__init__(num_envs, version)
        self._coder = Coder(version, num_envs)
        self._worth = version_of(version).coding.worth
        self._set_spaces(Box(-10, 10, (self._coder.inputs,)), self.single_action_space)

    def _start(self, which: NDArray[np.intp]) -> None:
        super()._start(which)
        self._coder.forget(which)

    def _advance(self, actions: Any) -> Any:
        before = self._worth(self.worlds.truths)
        self.worlds.step(self._coder.decode(actions))
        return self._worth(self.worlds.truths) - before

    def _observe(self) -> Floats:
        return self._coder.encode(self.worlds.observations)

    def _observe_last(self) -> Floats:
        """No learner values the state after the end, and encoding it would count as a step."""
        return np.zeros((self.num_envs, self._coder.inputs), np.float32)


def train(version: int, method: str, run: TrainingRun) -> Network:
    """By ppo or sac. Gives the actor."""
    model = (_ppo if method == "ppo" else _sac)(version, run.recipe.seed)
    episodes = Episodes(version, RECORDED_EPISODES, RECORDED_SEED + run.recipe.seed)

    def measure() -> dict[str, float]:
        model.ep_info_buffer.clear()  # those returns are of the training reward, not the task's
        scores = play(episodes, partial(trained_agent, version, _actor_of(model)))
        if version == ORIGINAL:
            return {"mean_return": scores.returns.mean()}
        return {"steps_to_95": scores.steps_to_enough.mean(), "correct": scores.correct.mean()}

    learn(model, run, measure, RECORDS)
    return _actor_of(model)


def _ppo(version: int, seed: int) -> PPO:
    return PPO(
        "MlpPolicy",
        BatchedEnv(Practice(512, version)),
        learning_rate=lambda share_left: 2e-3 * max(share_left, 0),
        n_steps=64,
        batch_size=2048,
        n_epochs=2,
        gamma=0.99,
        gae_lambda=0.9,
        ent_coef=0.004,
        policy_kwargs={"net_arch": [96, 96], "activation_fn": nn.ReLU, "log_std_init": -0.5},
        seed=seed,
        device="cpu",
    )


def _sac(version: int, seed: int) -> SAC:
    return SAC(
        "MlpPolicy",
        BatchedEnv(Practice(64, version)),
        learning_rate=1.5e-3,
        buffer_size=400_000,
        learning_starts=10_000,
        tau=0.02,
        gamma=0.96,
        n_steps=3,
        ent_coef="auto_0.02",
        policy_kwargs={"net_arch": [64, 64]},
        seed=seed,
        device="cpu",
    )


def _actor_of(model: Any) -> Network:
    if isinstance(model, SAC):
        return Network.from_torch(model.actor.latent_pi, model.actor.mu, nn.Tanh())
    return Network.from_torch(model.policy.mlp_extractor.policy_net, model.policy.action_net)
