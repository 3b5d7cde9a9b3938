"""A trained reach policy, run by NumPy."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Image
from rerack_core.errors import InputError
from rerack_core.network import Floats, Network, lstm_step
from rerack_core.trained_policy import TaskId, load_policy
from rerack_skills.reach import features
from rerack_skills.reach.actions import ACTIONS
from rerack_skills.reach.variant import CHOICES, Variant

TASK = TaskId("reach", 1)
WIDTH = 128  # of our hidden layers
CONVOLVED_SIZE = 32 * 5 * 5  # of the original's last convolution
LSTM_SIZE = 64


class Encoding(NamedTuple):
    """How frames become the inputs of a network's body."""

    start: Callable[[Image], Callable[[Image], NDArray[Any]]]  # from an episode's first frame
    body_size: int  # how many numbers the body makes of them

    def example(self, frame_shape: tuple[int, int]) -> NDArray[Any]:
        """The inputs for a black frame."""
        black = np.zeros((*frame_shape, 3), np.uint8)
        return self.start(black)(black)


FEATURES = Encoding(features.Features, WIDTH)
COLOR_PLANES = Encoding(lambda _: lambda frame: frame.transpose(2, 0, 1), CONVOLVED_SIZE)


@dataclass(frozen=True)
class Policy:
    """A Q-network: a body, perhaps an LSTM, and a head that gives each action's value."""

    variant: Variant
    encoding: Encoding
    body: Network
    gates: Network | None  # of the LSTM
    head: Network

    @classmethod
    def load(cls, path: Path) -> "Policy":
        """Raises InputError."""
        file = load_policy(path, TASK)
        try:
            variant = Variant(*(file.settings.get(name, str) for name in CHOICES))
        except ValueError as error:
            file.settings.fail("settings", str(error))
        encoding = COLOR_PLANES if file.settings.get("is_original", bool) else FEATURES
        inputs, size = encoding.example(variant.frame_shape).shape, encoding.body_size
        body, gates = file.network("body", inputs, (size,)), None
        if file.settings.get("lstm_size", int):
            gates, size = file.network("gates", (size + LSTM_SIZE,), (4 * LSTM_SIZE,)), LSTM_SIZE
        return cls(variant, encoding, body, gates, file.network("head", (size,), (ACTIONS,)))

    @classmethod
    def shipped(cls, variant: Variant) -> "Policy":
        """The one for this task. Raises InputError if there is none."""
        name = f"{variant.arm}-{variant.touch}-{variant.prop}-{variant.control}.npz"
        path = Path(__file__).with_name("policies") / name
        if not path.exists():
            raise InputError(
                f"no policy is shipped for the {variant}. "
                "Make one with 'rerack train reach', and name it with --policy."
            )
        return cls.load(path)


class Player:
    """Plays one episode greedily. Give it every frame in turn, from `first` on."""

    def __init__(self, policy: Policy, first: Image) -> None:
        self._policy = policy
        self._encode = policy.encoding.start(first)
        self._state = np.zeros((2, 1, LSTM_SIZE), np.float32)

    def __call__(self, frame: Image) -> int:
        return int(self.values(frame).argmax())

    def values(self, frame: Image) -> Floats:
        """Of each action, in the episode's next frame."""
        hidden = self._policy.body(self._encode(frame)[None])
        if self._policy.gates:
            self._state = lstm_step(self._policy.gates, hidden, self._state)
            hidden = self._state[0]
        return self._policy.head(hidden)[0]
