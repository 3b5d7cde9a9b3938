"""The learner's store of past frames, in the order in which it saw them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rerack_gym.frame.network import Floats


class Batch(NamedTuple):
    """Runs of consecutive moves, as time x runs. There is one more input than there are moves."""

    inputs: NDArray[Any]
    memory: Floats  # the LSTM's state before each run
    actions: NDArray[np.int64]
    rewards: Floats
    goes_on: Floats  # 0 where the move ended its episode for good
    counts: Floats  # 0 once a run has left its episode


class Replay:
    def __init__(self, capacity: int, example: NDArray[Any], memory_size: int) -> None:
        self._capacity, self._added = capacity, 0
        self._columns: dict[str, NDArray[Any]] = {
            "inputs": np.zeros((capacity, *example.shape), example.dtype),
            "memory": np.zeros((capacity, memory_size), np.float32),
            "actions": np.zeros(capacity, np.int64),
            **{name: np.zeros(capacity, np.float32) for name in ("rewards", "goes_on", "counts")},
        }

    def __len__(self) -> int:
        return min(self._added, self._capacity)

    @property
    def inputs(self) -> NDArray[Any]:
        return self._columns["inputs"][: len(self)]

    def add_frame(self, inputs: NDArray[Any], memory: Floats) -> None:
        self._added += 1
        self._fill(inputs=inputs, memory=memory, counts=0)

    def add_move(self, action: int, reward: float, goes_on: bool) -> None:
        """The move made from the newest frame. Add the frame that it led to before sampling."""
        self._fill(actions=action, rewards=reward, goes_on=goes_on, counts=1)

    def sample(self, rng: np.random.Generator, runs: int, moves: int) -> Batch:
        rows = (rng.integers(len(self), size=runs) + np.arange(moves + 1)[:, None]) % len(self)
        columns = self._columns
        return Batch(
            columns["inputs"][rows],
            columns["memory"][rows[0]],
            columns["actions"][rows[:-1]],
            columns["rewards"][rows[:-1]],
            columns["goes_on"][rows[:-1]],
            columns["counts"][rows[:-1]].cumprod(axis=0),
        )

    def state_dict(self) -> dict[str, Any]:
        return {"added": self._added, **{k: v[: len(self)] for k, v in self._columns.items()}}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._added = state["added"]
        for name, column in self._columns.items():
            column[: len(self)] = state[name]

    def _fill(self, **values: Any) -> None:
        for name, value in values.items():
            self._columns[name][(self._added - 1) % self._capacity] = value
