"""Learns the keyframes from reward alone, by Stable-Baselines3's PPO."""

import math

from stable_baselines3 import PPO
from torch import nn

from rerack_core.network import Network
from rerack_gym.frame.run import TrainingRun
from rerack_gym.frame.sb3 import BatchedEnv, learn
from rerack_gym.gesture.env import GestureVectorEnv
from rerack_skills.gesture.keyframes import Keyframes
from rerack_skills.gesture.policy import INPUTS, GesturePolicy

HIDDEN = {"mlp": [128], "table": []}
FIRST_NOISE, LAST_NOISE = 0.2, 1e-3  # in an actuator's ranges
# An update that moves the actions by more than their noise is a leap in the dark.
RATE_PER_NOISE = {"mlp": 0.07, "table": 0.3}


def _noise(left: float) -> float:
    return LAST_NOISE * (FIRST_NOISE / LAST_NOISE) ** left


class _AnnealedPPO(PPO):
    """The exploration noise follows a schedule, and is not learned."""

    def train(self) -> None:
        self.policy.log_std.requires_grad_(False)
        super().train()
        self.policy.log_std.fill_(math.log(_noise(self._current_progress_remaining)))


def reinforce(
    keyframes: Keyframes, kind: str, reward: str, rollout: int, run: TrainingRun
) -> GesturePolicy:
    """Each step of the run is one answer and its reward. An update follows each `rollout` steps."""
    model = _AnnealedPPO(
        "MlpPolicy",
        BatchedEnv(GestureVectorEnv(rollout, keyframes, reward, INPUTS[kind])),
        learning_rate=lambda left: RATE_PER_NOISE[kind] * _noise(left),
        n_steps=1,
        batch_size=rollout // 2,
        n_epochs=2,
        gamma=0,  # an action changes nothing that follows
        policy_kwargs={
            "net_arch": HIDDEN[kind],
            "activation_fn": nn.ReLU,
            "log_std_init": math.log(FIRST_NOISE),
        },
        seed=run.recipe.seed,
        device="cpu",
    )

    def policy() -> GesturePolicy:
        network = Network.from_torch(model.policy.mlp_extractor.policy_net, model.policy.action_net)
        return GesturePolicy(keyframes.signs, kind, network)

    learn(model, run, lambda: {"mae_rad": policy().mae_rad(keyframes)})
    return policy()
