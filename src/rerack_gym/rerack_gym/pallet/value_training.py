"""Learns the value of the position after a move, by TD(lambda) on the learner's own greedy play."""

import copy
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from rerack_core.archives import Arrays
from rerack_core.network import Layer, Network
from rerack_gym.frame.replay import Replay
from rerack_gym.frame.run import TrainingRun
from rerack_gym.frame.updates import descend, follow, seed_torch
from rerack_pallet.arrays import Floats
from rerack_pallet.grid import features
from rerack_pallet.grid.bins import Bins, draw_hands
from rerack_pallet.grid.value import UNIT, Value, free_volume, one_thread
from rerack_pallet.rules import BIN, SETTINGS, STABILITIES

BINS = 256
ROUND = 8  # steps of every bin between updates
STEPS_A_ROUND = BINS * ROUND
TRACE = 0.4
COMPONENTS = 256
HIDDEN = (64, 32)
MEMORY = 32_768
BATCH = 512
UPDATES = 10  # a round
LEARNING_RATE = 1.2e-3
AVERAGING = 0.1  # the share of the newest weights in those that play
RECORDS = 200


class Step(NamedTuple):
    """One move in each bin. Everything is 0 for a bin that had none, and so ended."""

    rows: Floats
    volumes: Floats
    values: Floats


class Games:
    """Bins that are emptied as they end."""

    def __init__(self, setting: int, buffer: int, count: int, rng: np.random.Generator) -> None:
        rules = SETTINGS[setting]
        self._rng, self._turns, self._masses = rng, rules.orientations, setting == 3
        self._bins = Bins.empty(count, STABILITIES.index(rules.stability))
        self._hands, self._packed = self._draw(count, buffer), np.zeros(count)
        self.fills: list[float] = []

    def step(self, value: Value, breadth: int) -> Step:
        bins, hands, every = self._bins, self._hands, np.arange(len(self._hands))
        made = bins.choose(value, every, hands, breadth)
        step = Step(
            *(np.zeros((len(every), *row), np.float32) for row in ((value.inputs,), (), ()))
        )
        step.rows[made.hands] = value.describe(
            *bins.queries(every, hands), hands.shape[1], made.moves
        )
        step.volumes[made.hands], step.values[made.hands] = made.volumes, made.values
        bins.place(made.hands, made.moves, hands[made.hands, made.slots])
        hands[made.hands, made.slots] = self._draw(len(made.hands))
        self._packed += step.volumes
        ended = np.flatnonzero(step.volumes == 0)
        self.fills += (self._packed[ended] / BIN.volume).tolist()
        bins.clear(ended)
        hands[ended], self._packed[ended] = self._draw(len(ended), hands.shape[1]), 0
        return step

    def _draw(self, *shape: int) -> Floats:
        return draw_hands(self._rng, shape, self._turns, self._masses)

    def state_dict(self) -> dict[str, Any]:
        return {"bins": vars(self._bins), "rest": [self._hands, self._packed, self.fills]}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._bins = Bins(**state["bins"])
        self._hands, self._packed, self.fills = state["rest"]


class Learner:
    """Fits the network on whitened features, since the raw ones are nearly collinear."""

    def __init__(self, sample: Floats, rng: np.random.Generator) -> None:
        self._rng, self._mean, spread = rng, sample.mean(axis=0), sample.std(axis=0) + 0.05
        scaled = (sample - self._mean) / spread
        variances, axes = np.linalg.eigh(scaled.T @ scaled / len(scaled))
        whitening = axes / np.sqrt(np.abs(variances) + 0.02) / spread[:, None]
        self._whitening = whitening[:, -COMPONENTS:].astype(np.float32)
        first, last = nn.Linear(COMPONENTS, HIDDEN[0]), nn.Linear(HIDDEN[1], 1)
        first.weight.data *= 0.5
        last.weight.data *= 0.2
        last.bias.data.fill_(1)
        self._network = nn.Sequential(first, nn.ReLU(), nn.Linear(*HIDDEN), nn.ReLU(), last)
        self._average = copy.deepcopy(self._network).requires_grad_(False)
        self._optimiser = torch.optim.Adam(
            self._network.parameters(), betas=(0.9, 0.99), fused=True
        )
        inputs, target = np.zeros(COMPONENTS, np.float32), np.zeros(1, np.float32)
        self._replay = Replay(MEMORY, inputs=inputs, targets=target)

    def kept(self) -> dict[str, Any]:
        names = ("network", "average", "optimiser", "replay")
        return {name: getattr(self, f"_{name}") for name in names}

    def network(self) -> Network:
        """With the whitening folded into the first layer."""
        return Network.from_torch(self._average).after(self._mean, self._whitening)

    def remember(self, steps: list[Step]) -> None:
        """Work out the lambda-return of each step but the last."""
        surprise = np.zeros_like(steps[0].values)
        for step, following in zip(steps[-2::-1], steps[:0:-1], strict=True):
            returns = following.volumes + following.values + TRACE * surprise
            alive = step.volumes > 0
            surprise, rows = (returns - step.values) * alive, step.rows[alive]
            inputs = (rows - self._mean) @ self._whitening
            targets = (free_volume(rows) - returns[alive]) / UNIT
            self._replay.extend(len(rows), inputs=inputs, targets=targets[:, None])

    def fit(self, learning_rate: float) -> float:
        for batch in self._rng.integers(len(self._replay), size=(UPDATES, BATCH)):
            inputs, targets = (
                torch.from_numpy(self._replay[name][batch]) for name in ("inputs", "targets")
            )
            loss = nn.functional.mse_loss(self._network(inputs), targets)
            descend(self._optimiser, loss, learning_rate)
            follow(self._average.parameters(), self._network.parameters(), AVERAGING)
        return loss.item()


def train_value(run: TrainingRun, setting: int, buffer: int) -> Arrays:
    """The run counts steps, and its total is a whole number of rounds."""
    with one_thread():
        return _train(run, setting, buffer)


def _train(run: TrainingRun, setting: int, buffer: int) -> Arrays:
    seed_torch(run.recipe.seed)
    rng = np.random.default_rng([run.recipe.seed, 1])  # apart from every sequence that is scored
    supported, buffered = SETTINGS[setting].stability != "none", buffer > 1
    blank = np.zeros((features.WITH_BUFFER if buffered else features.OF_MAP, 1), np.float32)
    untrained = Value(Network([Layer("Linear", (blank, blank[0]))]), supported, buffered)
    games = Games(setting, buffer, BINS, rng)
    steps = [games.step(untrained, 1) for _ in range(80)]
    learner = Learner(np.concatenate([step.rows[step.volumes > 0] for step in steps]), rng)
    last = list(steps[-1])
    games.fills.clear()
    start = run.keep(rng=rng, games=games, last=last, **learner.kept())
    for done in range(start + STEPS_A_ROUND, run.total + 1, STEPS_A_ROUND):
        value = Value(learner.network(), supported, buffered)
        steps = [games.step(value, value.breadth) for _ in range(ROUND)]
        learner.remember([Step(*last), *steps])
        last[:] = steps[-1]
        loss = learner.fit(LEARNING_RATE * np.clip(1.5 * (1 - done / run.total), 0.01, 1))
        if done == run.total or done - run.step >= run.total / RECORDS:
            fills, games.fills = games.fills, []
            run.record(done, loss=loss, **({"utilisation": float(np.mean(fills))} if fills else {}))
    return learner.network().arrays("value")
