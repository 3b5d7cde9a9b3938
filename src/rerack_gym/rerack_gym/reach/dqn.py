"""Deep Q-learning from frames and rewards. Nothing else of an environment is read."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import smooth_l1_loss

from rerack_core.body import Image
from rerack_core.network import Floats
from rerack_gym.frame.updates import descend, follow, seed_torch
from rerack_gym.reach.experience import Runs, new_replay, sample_runs
from rerack_gym.reach.networks import Convolutional, Dense, QNetwork
from rerack_gym.reach.settings import Settings
from rerack_gym.reach.tries import Tries
from rerack_skills.reach.actions import ACTIONS
from rerack_skills.reach.policy import COLOR_PLANES, FEATURES, Encoding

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


class Learner(ABC):
    """What the two learners share: epsilon-greedy play, a replay and the update."""

    encoding: ClassVar[Encoding]
    body: ClassVar[Callable[[], Any]]
    optimiser: Any
    target: QNetwork  # values the frames that moves lead to

    def __init__(self, settings: Settings, frame_shape: tuple[int, int], seed: int) -> None:
        self.settings = settings
        self._rng = np.random.default_rng(seed)
        seed_torch(int(self._rng.integers(2**63)))
        self.network = QNetwork(type(self).body(), settings.lstm_size).eval()
        self._weights = list(self.network.parameters())
        self._no_memory = np.zeros(2 * settings.lstm_size, np.float32)
        example = self.encoding.example(frame_shape)
        self._replay = new_replay(settings.replay, example, self._no_memory)
        self.counts = {"episodes": 0, "frames": 0, "updates": 0}

    def parts(self) -> dict[str, Any]:
        """All that a checkpoint between two episodes must hold."""
        return {
            "network": self.network,
            "optimiser": self.optimiser,
            "rng": self._rng,
            "replay": self._replay,
            "counts": self.counts,
        }

    @_flushing_denormals()
    def practise(self, env: gymnasium.Env[Image, Any]) -> dict[str, Any]:
        """Play one episode, learning after every move. Passes its last info on, unread."""
        settings, counts = self.settings, self.counts
        rate = np.interp(counts["episodes"], (0, settings.episodes), settings.learning_rates)
        self.optimiser.param_groups[0]["lr"] = float(rate)
        frame, _ = env.reset(seed=int(self._rng.integers(2**63)))
        encode = self.encoding.start(frame)
        inputs, memory = encode(frame), self._no_memory
        self._replay.add(inputs=inputs, memory=memory, counts=0)
        while True:
            values, memory = self.values(inputs, memory)
            action = self._explore(self._worth_trying(frame), values)
            frame, reward, terminated, truncated, info = env.step(action)
            inputs = encode(frame)
            goes_on, kept_memory = self._take_in(action, float(reward), terminated, memory)
            self._replay.amend(actions=action, rewards=float(reward), goes_on=goes_on, counts=1)
            self._replay.add(inputs=inputs, memory=kept_memory, counts=0)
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

    @abstractmethod
    def _worth_trying(self, frame: Image) -> NDArray[np.intp]:
        """The actions to choose among."""

    @abstractmethod
    def _take_in(
        self, action: int, reward: float, terminated: bool, memory: Floats
    ) -> tuple[bool, Floats]:
        """Whether updates are to look past this move, and the LSTM's state that they start from."""

    def _explore(self, actions: NDArray[np.intp], values: Floats) -> int:
        first, last = self.settings.epsilons
        left = math.exp(-self.counts["frames"] / self.settings.epsilon_frames)
        if self._rng.random() < last + (first - last) * left:
            return int(self._rng.choice(actions))
        return int(actions[values[actions].argmax()])

    def _study(self) -> None:
        settings, counts = self.settings, self.counts
        while counts["updates"] < counts["frames"] * settings.updates_per_frame:
            self._update(sample_runs(self._replay, self._rng, settings.batch, settings.run_length))
            counts["updates"] += 1

    def _update(self, runs: Runs) -> None:
        inputs, memory = torch.from_numpy(runs.inputs), torch.from_numpy(runs.memory)
        actions = torch.from_numpy(runs.actions[..., None])
        chosen = self.network(inputs[:-1], memory)[0].gather(2, actions)[..., 0]
        # A trained LSTM must see a run's first frame to judge the later ones.
        skipped = 1 if self.settings.run_length == 1 else 0
        with torch.no_grad():
            ahead = self.target(inputs[skipped:], memory)[0].numpy()[1 - skipped :].max(axis=2)
        targets = runs.rewards + self.settings.discount * runs.goes_on * ahead
        targets = np.where(runs.counts, targets, chosen.detach().numpy())  # the rest teach nothing
        descend(self.optimiser, smooth_l1_loss(chosen, torch.from_numpy(targets)))


class FeatureLearner(Learner):
    """Ours: Adam on standardised features, with a target network and a memory of tries."""

    encoding, body = FEATURES, Dense

    def __init__(self, settings: Settings, frame_shape: tuple[int, int], seed: int) -> None:
        super().__init__(settings, frame_shape, seed)
        self.target = copy.deepcopy(self.network)
        self._target_weights = list(self.target.parameters())
        self.optimiser = torch.optim.Adam(self._weights, fused=True)
        # The network sees motion. Once chance ends, only a repeat can show it that a loop is one.
        self._tries = Tries(by_motion=not settings.epsilons[1])

    def parts(self) -> dict[str, Any]:
        return super().parts() | {"target": self.target, "failed_tries": self._tries.failed}

    def practise(self, env: gymnasium.Env[Image, Any]) -> dict[str, Any]:
        self._tries.start_episode()
        return super().practise(env)

    def _worth_trying(self, frame: Image) -> NDArray[np.intp]:
        return self._tries.worth_trying(frame)

    def _take_in(
        self, action: int, reward: float, terminated: bool, memory: Floats
    ) -> tuple[bool, Floats]:
        self._tries.note(action, reward, terminated)
        return not terminated, memory

    def _study(self) -> None:
        if self.counts["frames"] in STANDARDISE_AT:
            for network in (self.network, self.target):
                network.body.standardise(torch.from_numpy(self._replay["inputs"]))
        super()._study()

    def _update(self, runs: Runs) -> None:
        super()._update(runs)
        follow(self._target_weights, self._weights, self.settings.target_share)


class OriginalLearner(Learner):
    """The original's: convolutions and RMSprop, with no target network.

    Its updates start the LSTM from zero, and look past an episode's end.
    """

    encoding, body = COLOR_PLANES, Convolutional

    def __init__(self, settings: Settings, frame_shape: tuple[int, int], seed: int) -> None:
        super().__init__(settings, frame_shape, seed)
        self.target = self.network
        self.optimiser = torch.optim.RMSprop(self._weights)

    def _worth_trying(self, frame: Image) -> NDArray[np.intp]:
        return np.arange(ACTIONS)

    def _take_in(
        self, action: int, reward: float, terminated: bool, memory: Floats
    ) -> tuple[bool, Floats]:
        return True, self._no_memory

    def _study(self) -> None:
        self.network.train()  # for its batch norm
        super()._study()
        self.network.eval()


LEARNERS: dict[str, type[Learner]] = {"rerack": FeatureLearner, "original": OriginalLearner}
