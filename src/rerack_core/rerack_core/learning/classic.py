"""The original course project's algorithm: one-step Q-learning on random legal moves."""

import random

from rerack_core.learning.learner import Learner, Trial
from rerack_core.learning.settings import Settings
from rerack_core.policy import Policy
from rerack_core.task import Move, Placed, RewardRules, Task


class ClassicLearner(Learner):
    """Stops when the table has been still for a while, which can be before any reward."""

    def __init__(self, task: Task, rules: RewardRules, settings: Settings) -> None:
        super().__init__(task, rules, settings)
        self._random = random.Random(settings.seed)
        self._table: dict[int, dict[int, float]] = {}
        self._moves_unchanged = 0

    def policy(self) -> Policy:
        return Policy(self.task, {state: dict(row) for state, row in self._table.items()})

    def _choose(self, placed: Placed) -> Move:
        return self._random.choice(self.task.legal_moves(placed))

    def _learn(self, trial: Trial, reward: float, is_last: bool) -> None:
        table, settings = self._table, self.settings
        state, action = self.task.state(trial.placed), self.task.action(trial.move)
        # A row of the course's table always has illegal moves, whose 0 takes part in the maximum.
        ahead = max([0.0, *table.get(self.task.state(trial.outcome), {}).values()])
        value = table.get(state, {}).get(action, 0.0)
        updated = (1 - settings.alpha) * value + settings.alpha * (reward + settings.gamma * ahead)
        if updated != value:
            table.setdefault(state, {})[action] = updated
        is_change = abs(updated - value) > settings.tolerance
        self._moves_unchanged = 0 if is_change else self._moves_unchanged + 1
        self.converged = self._moves_unchanged >= settings.patience
