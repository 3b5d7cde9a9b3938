"""How likely each arrangement is to be the goal, given the rewards so far (Bayes' rule)."""

import heapq
import math
import random
from abc import ABC, abstractmethod
from itertools import permutations

import numpy as np

from rerack_core.geometry import Array
from rerack_core.task import FULL_REWARD, RewardRules, Task

# The block's label for each of the task's colours, when all are placed.
Arrangement = tuple[int, ...]

# Without noise a reward may still be this far out, as the course's messages hold whole numbers.
ROUNDING = 1.0


class Belief(ABC):
    def __init__(self, task: Task, rules: RewardRules, seed: int) -> None:
        self.arrangements = list(permutations(task.labels, len(task.colors)))
        # Ties go to the first, so the seed decides the order in which the untried are tried.
        random.Random(f"order {seed}").shuffle(self.arrangements)
        self._log_odds = np.zeros(len(self.arrangements))
        self._noise = rules.noise

    @property
    def is_contradicted(self) -> bool:
        """Whether no goal at all would have paid the rewards seen."""
        return bool(self._log_odds[self._likeliest()] == -math.inf)

    def likeliest(self) -> Arrangement:
        return self.arrangements[self._likeliest()]

    def probabilities(self) -> Array:
        if self.is_contradicted:
            return np.zeros_like(self._log_odds)
        odds = np.exp(self._log_odds - self._log_odds.max())
        return odds / odds.sum()

    def is_sure(self, confidence: float) -> bool:
        return bool(self.probabilities().max() >= confidence)

    @abstractmethod
    def observe(self, arrangement: Arrangement, reward: float) -> None: ...

    @abstractmethod
    def expected_rewards(self) -> Array:
        """For each arrangement."""

    def _likeliest(self) -> int:
        return int(self._log_odds.argmax())

    def _log_likelihood(self, error: float) -> float:
        """Of a reward that is `error` away from what a goal would pay, up to a constant."""
        if self._noise:
            return -0.5 * (error / max(self._noise, ROUNDING)) ** 2
        return 0.0 if abs(error) <= ROUNDING else -math.inf


class AllOrNothingBelief(Belief):
    """A reward speaks only of the arrangement tried, so a heap saves looking at all the others."""

    def __init__(self, task: Task, rules: RewardRules, seed: int) -> None:
        super().__init__(task, rules, seed)
        self._heap = [(0.0, index) for index in range(len(self.arrangements))]

    def observe(self, arrangement: Arrangement, reward: float) -> None:
        is_likeliest = arrangement == self.likeliest()
        index = self._likeliest() if is_likeliest else self.arrangements.index(arrangement)
        if_goal, if_not = self._log_likelihood(reward - FULL_REWARD), self._log_likelihood(reward)
        if if_not == -math.inf:
            self._log_odds[:] = -math.inf
            self._log_odds[index] = if_goal
        else:
            self._log_odds[index] += if_goal - if_not
        if is_likeliest and if_not > -math.inf:
            heapq.heapreplace(self._heap, (-float(self._log_odds[index]), index))
        else:
            self._heap = sorted((-odds, i) for i, odds in enumerate(self._log_odds.tolist()))

    def is_sure(self, confidence: float) -> bool:
        # The runner-up alone nearly always settles it, and is one of the root's two children.
        lead = min(self._heap[1:3], default=(math.inf, 0))[0] - self._heap[0][0]
        return lead >= math.log(confidence / (1 - confidence)) and super().is_sure(confidence)

    def expected_rewards(self) -> Array:
        return FULL_REWARD * self.probabilities()

    def _likeliest(self) -> int:
        return self._heap[0][1]


class GradedBelief(Belief):
    """A reward counts the dumbbells that are right, so it speaks of every arrangement."""

    def __init__(self, task: Task, rules: RewardRules, seed: int) -> None:
        super().__init__(task, rules, seed)
        self._labels_by_color = np.array(self.arrangements, np.uint8).T.copy()
        self._share = FULL_REWARD / len(task.colors)

    def observe(self, arrangement: Arrangement, reward: float) -> None:
        tried = np.array(arrangement, np.uint8)[:, None]
        right = (self._labels_by_color == tried).sum(axis=0, dtype=np.uint8)
        by_count = [self._log_likelihood(reward - self._share * n) for n in range(len(tried) + 1)]
        self._log_odds += np.take(by_count, right)

    def expected_rewards(self) -> Array:
        probabilities = self.probabilities()
        chances = [np.bincount(labels, probabilities)[labels] for labels in self._labels_by_color]
        return self._share * np.sum(chances, axis=0)
