"""Deep Q-learning from frames and rewards. Nothing else of an environment is read."""

import copy
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray

from rerack_core.body import Image
from rerack_gym.frame.network import Floats
from rerack_gym.reach.features import encoder
from rerack_gym.reach.networks import QNetwork
from rerack_gym.reach.replay import Batch, Replay
from rerack_gym.reach.rules import ACTIONS
from rerack_gym.reach.settings import Settings
from rerack_gym.reach.tries import Tries

# The frames at which the features are standardised afresh: often at first, and then never.
STANDARDISE_AT = frozenset(round(1.05**i) for i in range(180))


@contextmanager
def _flushing_denormals() -> Iterator[None]:
    """Adam's averages for dead units fade to slow numbers. The setting affects all arithmetic."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


class Learner:
    def __init__(self, settings: Settings, frame_shape: tuple[int, int], seed: int) -> None:
        torch.set_num_threads(1)
        self.settings = settings
        self._rng = np.random.default_rng(seed)
        torch.manual_seed(int(self._rng.integers(2**63)))
        self.network = QNetwork(settings.is_original, settings.lstm_size).eval()
        self._target = self.network if settings.is_original else copy.deepcopy(self.network)
        self._weights = list(self.network.parameters())
        self._target_weights = list(self._target.parameters())
        self._optimiser = (
            torch.optim.RMSprop(self._weights)
            if settings.is_original
            else torch.optim.Adam(self._weights, fused=True)
        )
        self._no_memory = np.zeros(2 * settings.lstm_size, np.float32)
        black = np.zeros((*frame_shape, 3), np.uint8)
        example = encoder(black, settings.is_original)(black)
        self._replay = Replay(settings.replay, example, len(self._no_memory))
        # The network sees motion. Once chance ends, only a repeat can show it that a loop is one.
        self._tries = Tries(by_motion=not settings.epsilons[1])
        self.counts = {"episodes": 0, "frames": 0, "updates": 0}

    def parts(self) -> dict[str, Any]:
        """All that a checkpoint between two episodes must hold."""
        return {
            "network": self.network,
            "target": self._target,
            "optimiser": self._optimiser,
            "rng": self._rng,
            "replay": self._replay,
            "failed_tries": self._tries.failed,
            "counts": self.counts,
        }

    @_flushing_denormals()
    def practise(self, env: gymnasium.Env[Image, Any]) -> dict[str, Any]:
        """Play one episode, learning after every move. Passes its last info on, unread."""
        settings, counts = self.settings, self.counts
        rate = np.interp(counts["episodes"], (0, settings.episodes), settings.learning_rates)
        self._optimiser.param_groups[0]["lr"] = float(rate)
        frame, _ = env.reset(seed=int(self._rng.integers(2**63)))
        encode = encoder(frame, settings.is_original)
        inputs, memory = encode(frame), self._no_memory
        self._replay.add_frame(inputs, memory)
        self._tries.start_episode()
        while True:
            values, memory = self.values(inputs, memory)
            action = self._explore(frame, values)
            frame, reward, terminated, truncated, info = env.step(action)
            inputs = encode(frame)
            if not settings.is_original:
                self._tries.note(action, float(reward), terminated)
            self._replay.add_move(action, float(reward), settings.is_original or not terminated)
            self._replay.add_frame(inputs, self._no_memory if settings.is_original else memory)
            counts["frames"] += 1
            self._study()
            if terminated or truncated:
                counts["episodes"] += 1
                return info

    def values(self, inputs: NDArray[Any], memory: Floats) -> tuple[Floats, Floats]:
        """For one frame, the actions' values and the LSTM's next state."""
        with torch.inference_mode():
            values, after = self.network(
                torch.from_numpy(inputs[None, None]), torch.from_numpy(memory[None])
            )
        return values.numpy()[0, 0], after.numpy()[0]

    def _explore(self, frame: Image, values: Floats) -> int:
        settings = self.settings
        actions = np.arange(ACTIONS) if settings.is_original else self._tries.worth_trying(frame)
        first, last = settings.epsilons
        left = math.exp(-self.counts["frames"] / settings.epsilon_frames)
        if self._rng.random() < last + (first - last) * left:
            return int(self._rng.choice(actions))
        return int(actions[values[actions].argmax()])

    def _study(self) -> None:
        settings, counts = self.settings, self.counts
        if settings.is_original:
            self.network.train()  # for its batch norm
        elif counts["frames"] in STANDARDISE_AT:
            for network in (self.network, self._target):
                network.body.standardise(torch.from_numpy(self._replay.inputs))
        while counts["updates"] < counts["frames"] * settings.updates_per_frame:
            self._update(self._replay.sample(self._rng, settings.batch, settings.run_length))
            counts["updates"] += 1
        if settings.is_original:
            self.network.eval()

    def _update(self, batch: Batch) -> None:
        inputs, memory = torch.from_numpy(batch.inputs), torch.from_numpy(batch.memory)
        chosen = self.network(inputs[:-1], memory)[0].gather(
            2, torch.from_numpy(batch.actions[..., None])
        )[..., 0]
        # A trained LSTM must see a run's first frame to judge the later ones.
        skipped = 1 if self.settings.run_length == 1 else 0
        with torch.no_grad():
            ahead = self._target(inputs[skipped:], memory)[0].numpy()[1 - skipped :].max(axis=2)
        targets = batch.rewards + self.settings.discount * batch.goes_on * ahead
        # The slope of Huber's loss.
        slopes = (chosen.detach().numpy() - targets).clip(-1, 1) * batch.counts / targets.size
        for weight in self._weights:
            weight.grad = None
        chosen.backward(torch.from_numpy(slopes))
        self._optimiser.step()
        if self._target is not self.network:
            with torch.no_grad():
                for old, new in zip(self._target_weights, self._weights, strict=True):
                    old.lerp_(new, self.settings.target_share)
