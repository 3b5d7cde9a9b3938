"""The default method: try the arrangement likeliest to pay, and replay rewards in every order."""

from collections.abc import Mapping

import numpy as np

from rerack_core.learning.beliefs import AllOrNothingBelief, Arrangement, GradedBelief
from rerack_core.learning.learner import Learner, Trial
from rerack_core.learning.settings import Settings
from rerack_core.policy import Policy
from rerack_core.task import Move, Placed, RewardRules, Task

# Only the best-paying arrangements enter the table, to keep it small. At 4 x 4 that is all of them.
REPLAYED = 24


class ReplayLearner(Learner):
    """Knows that the reward depends on where the dumbbells end, and not on their order."""

    def __init__(self, task: Task, rules: RewardRules, settings: Settings) -> None:
        super().__init__(task, rules, settings)
        belief = GradedBelief if rules.graded else AllOrNothingBelief
        self._belief = belief(task, rules, settings.seed)
        self._aim: list[Move] = []

    @property
    def confidence(self) -> float:
        return float(self._belief.probabilities().max())

    def policy(self) -> Policy:
        rewards = self._belief.expected_rewards().round(6)
        best = np.argsort(-rewards, kind="stable")[:REPLAYED]
        paying = {self._belief.arrangements[i]: float(rewards[i]) for i in best if rewards[i]}
        return Policy(self.task, replay(self.task, paying, self.settings.gamma))

    def _choose(self, placed: Placed) -> Move:
        if not placed:
            self._aim = list(map(Move, self.task.colors, self._belief.likeliest()))
        move = self._aim[len(placed)]
        # A history saved by another release may have left this aim half-way through an episode.
        return move if move.is_legal(placed) else self.task.legal_moves(placed)[0]

    def _learn(self, trial: Trial, reward: float, is_last: bool) -> None:
        if not is_last:
            if reward:
                raise ValueError(f"trial {trial.number} was paid, but only a last move can be")
            return
        tried = tuple(map(trial.outcome.__getitem__, self.task.colors))
        belief = self._belief
        belief.observe(tried, reward)
        # It stops only on a plan that it has just seen paid, never on one that it merely deduced.
        self.converged = belief.is_contradicted or (
            tried == belief.likeliest() and belief.is_sure(self.settings.confidence)
        )


def replay(
    task: Task, rewards: Mapping[Arrangement, float], gamma: float
) -> dict[int, dict[int, float]]:
    """Apply the Q-learning update to every move towards the arrangements, last moves first.

    In that order one pass converges. Rewards are 0 or more, and other arrangements pay 0.
    """
    table: dict[int, dict[int, float]] = {}
    targets = {
        task.state(dict(zip(task.colors, arrangement, strict=True))): reward
        for arrangement, reward in rewards.items()
    }
    while targets:
        earlier = set()
        for state, target in targets.items():
            for color, label in task.placed(state).items():
                before = state - task.state({color: label})
                table.setdefault(before, {})[task.action(Move(color, label))] = target
                earlier.add(before)
        targets = {state: gamma * max(table[state].values()) for state in earlier}
    return table
