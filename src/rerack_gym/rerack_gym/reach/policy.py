"""A trained reach policy, run by NumPy."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rerack_core.body import Image
from rerack_core.errors import InputError
from rerack_gym.frame.network import Floats, Network
from rerack_gym.frame.policy_file import TaskId, load_policy
from rerack_gym.reach import features
from rerack_gym.reach.rules import ACTIONS
from rerack_gym.reach.settings import CONVOLVED_SIZE, LSTM_SIZE, WIDTH
from rerack_gym.reach.variant import CHOICES, Variant

TASK = TaskId("reach", 1)


@dataclass(frozen=True)
class Policy:
    variant: Variant
    is_original: bool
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
        is_original = file.settings.get("is_original", bool)
        inputs = (3, *variant.frame_shape) if is_original else (features.SIZE,)
        size = CONVOLVED_SIZE if is_original else WIDTH
        body, gates = file.network("body", inputs, (size,)), None
        if file.settings.get("lstm_size", int):
            gates, size = file.network("gates", (size + LSTM_SIZE,), (4 * LSTM_SIZE,)), LSTM_SIZE
        return cls(variant, is_original, body, gates, file.network("head", (size,), (ACTIONS,)))

    @classmethod
    def shipped(cls, variant: Variant) -> "Policy":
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
        self._encode = features.encoder(first, policy.is_original)
        self._output, self._cell = np.zeros((2, 1, LSTM_SIZE), np.float32)

    def __call__(self, frame: Image) -> int:
        return int(self.values(frame).argmax())

    def values(self, frame: Image) -> Floats:
        hidden = self._policy.body(self._encode(frame)[None])
        if self._policy.gates:
            gates = np.split(self._policy.gates(np.hstack([hidden, self._output])), 4, axis=1)
            let_in, keep, _, let_out = ((1 + np.tanh(gate / 2)) / 2 for gate in gates)
            self._cell = keep * self._cell + let_in * np.tanh(gates[2])
            hidden = self._output = let_out * np.tanh(self._cell)
        return self._policy.head(hidden)[0]
