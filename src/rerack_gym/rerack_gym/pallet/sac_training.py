"""Discrete soft actor-critic with twin critics and a learned entropy weight.

Stable-Baselines3's SAC takes neither discrete actions nor masks.
"""

import copy
from typing import Any

import numpy as np
import torch
from torch import nn

from rerack_core.archives import Arrays
from rerack_core.network import Network
from rerack_gym.frame.replay import Replay
from rerack_gym.frame.run import TrainingRun
from rerack_gym.frame.updates import descend, follow, seed_torch
from rerack_gym.pallet.env import PalletEnv
from rerack_pallet.arrays import Floats
from rerack_pallet.rules import Size
from rerack_pallet.sac.planner import ACTIONS, INPUTS, observe

HIDDEN = 32
MEMORY = 20_000
BATCH = 64
WARM_UP = 500
STEPS_AN_UPDATE = 4
DISCOUNT = 0.7
ROUGHNESS_WEIGHT = 0.3
REWARD_SCALE = 20.0
ENTROPY_SHARE = 0.15  # of a uniform choice's
TARGET_RATE = 0.02
LEARNING_RATE = 2e-3
RECORDS = 100


def _network() -> nn.Sequential:
    layers = (nn.Linear(INPUTS, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU())
    return nn.Sequential(*layers, nn.Linear(HIDDEN, 1))


class Agent(nn.Module):
    """Each network scores one place at a time, from the row that describes it."""

    def __init__(self) -> None:
        super().__init__()
        self.actor, self.critics = _network(), nn.ModuleList([_network(), _network()])
        self.targets = copy.deepcopy(self.critics).requires_grad_(False)
        self.log_weight = nn.Parameter(torch.tensor(-3.0))

    def policy(self, rows: Any, counts: Any) -> tuple[Any, Any]:
        """The chance of each action and the entropy, where the first `counts` are legal."""
        masked = torch.arange(ACTIONS) >= counts[:, None]
        logs = self.actor(rows)[..., 0].masked_fill(masked, -1e4).log_softmax(-1)
        return logs.exp(), -(logs.exp() * logs).sum(-1)

    def loss(self, now: tuple[Any, Any], actions: Any, rewards: Any, then: tuple[Any, Any]) -> Any:
        """A state is its rows and their count, which is 0 at the end of an episode."""
        weight = self.log_weight.detach().exp()
        with torch.no_grad():
            chances, entropy = self.policy(*then)
            soft_value = (chances * _least(self.targets, then[0])).sum(-1) + weight * entropy
            targets = rewards + DISCOUNT * soft_value * (then[1] > 0)
            values = _least(self.critics, now[0])
        taken = now[0][torch.arange(len(actions)), actions]
        critic_loss = sum((critic(taken)[:, 0] - targets).square() for critic in self.critics)
        chances, entropy = self.policy(*now)
        actor_loss = -(chances * values).sum(-1) - weight * entropy
        weight_loss = self.log_weight * (entropy.detach() - ENTROPY_SHARE * now[1].log())
        return (critic_loss + actor_loss + weight_loss).mean()


def _least(critics: nn.ModuleList, rows: Any) -> Any:
    return torch.minimum(*(critic(rows)[..., 0] for critic in critics))


def _new_replay() -> Replay:
    """Steps in order, so that each one's next state is the following row."""
    rows, whole = np.zeros((ACTIONS, INPUTS), np.float32), np.int64(0)
    return Replay(MEMORY, rows=rows, counts=whole, actions=whole, rewards=np.float32(0), ends=False)


def _sample(replay: Replay, rng: np.random.Generator) -> tuple[Any, ...]:
    at = rng.integers(replay.added - len(replay), replay.added - 1, BATCH) % MEMORY
    rows, counts, actions, rewards, ends = (
        torch.from_numpy(replay[name]) for name in ("rows", "counts", "actions", "rewards", "ends")
    )
    after = (at + 1) % MEMORY
    now, then = (rows[at], counts[at]), (rows[after], counts[after] * ~ends[at])
    return now, actions[at], rewards[at], then


def _disorder(heights: Floats, utilisation: float, pallet: Size) -> float:
    """The volume shut in, and the area of the map's steps. The pallet's rim counts for half.

    Training pays for its fall. A box's volume, the task's reward, is the same wherever it goes,
    and on that alone the agent stays ten points lower.
    """
    steps = sum(np.abs(np.diff(heights, axis=axis)).sum() for axis in (0, 1))
    rim = heights[[0, -1]].sum() + heights[:, [0, -1]].sum()
    return (heights.sum() + ROUGHNESS_WEIGHT * (steps - rim / 2)) / pallet.volume - utilisation


def train_sac(run: TrainingRun, env: PalletEnv) -> Arrays:
    """Checkpoints fall between episodes, so a resumed run goes on exactly."""
    seed_torch(run.recipe.seed)
    rng = np.random.default_rng([run.recipe.seed, 1])
    agent, replay = Agent(), _new_replay()
    learned = [part for part in agent.parameters() if part.requires_grad]
    optimiser = torch.optim.Adam(learned, LEARNING_RATE, fused=True)
    step = run.keep(rng=rng, agent=agent, optimiser=optimiser, replay=replay)
    env.np_random = rng
    fills: list[float] = []
    while step < run.total:
        (seen, info), ended, actor = env.reset(), False, Network.from_torch(agent.actor)
        disorder = _disorder(seen["heights"], 0.0, env.pallet)
        while not ended and step < run.total:
            places, rows = observe(env.stack, env.item)
            action = int(np.argmax(actor(rows)[:, 0] + rng.gumbel(size=len(rows))))
            seen, _, ended, _, info = env.step(env.action_for(places[action]))
            before, disorder = disorder, _disorder(seen["heights"], info["utilisation"], env.pallet)
            reward = REWARD_SCALE * (before - disorder)
            padded = np.zeros((ACTIONS, INPUTS), np.float32)
            padded[: len(rows)] = rows
            replay.add(rows=padded, counts=len(rows), actions=action, rewards=reward, ends=ended)
            step += 1
            if step >= WARM_UP and step % STEPS_AN_UPDATE == 0:
                rate = LEARNING_RATE * min(2.05 - 2 * step / run.total, 1)
                descend(optimiser, agent.loss(*_sample(replay, rng)), rate)
                follow(agent.targets.parameters(), agent.critics.parameters(), TARGET_RATE)
        fills += [info["utilisation"]] if ended or not fills else []
        if step == run.total or step - run.step >= run.total / RECORDS:
            weight = agent.log_weight.exp().item()
            run.record(step, utilisation=float(np.mean(fills)), entropy_weight=weight)
            fills = []
    return Network.from_torch(agent.actor).arrays("actor")
