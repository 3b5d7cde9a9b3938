"""What a reach learner keeps of each frame, and the runs of moves that it learns from."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rerack_core.network import Floats
from rerack_gym.frame.replay import Replay


class Runs(NamedTuple):
    """Consecutive moves, as time x runs. There is one more input than there are moves."""

    inputs: NDArray[Any]
    memory: Floats  # the LSTM's state before each run
    actions: NDArray[np.int64]
    rewards: Floats
    goes_on: Floats  # 0 where the move ended its episode for good
    counts: Floats  # 0 once a run has left its episode


def new_replay(capacity: int, inputs: NDArray[Any], memory: Floats) -> Replay:
    """A row for each frame. It counts once it has the move that was made from it."""
    figures = dict.fromkeys(("rewards", "goes_on", "counts"), np.float32(0))
    return Replay(capacity, inputs=inputs, memory=memory, actions=np.int64(0), **figures)


def sample_runs(replay: Replay, rng: np.random.Generator, runs: int, moves: int) -> Runs:
    """Each starts at a random frame."""
    rows = (rng.integers(len(replay), size=runs) + np.arange(moves + 1)[:, None]) % len(replay)
    actions, rewards, goes_on, counts = (replay[name][rows[:-1]] for name in Runs._fields[2:])
    inputs, memory = replay["inputs"][rows], replay["memory"][rows[0]]
    return Runs(inputs, memory, actions, rewards, goes_on, counts.cumprod(axis=0))
