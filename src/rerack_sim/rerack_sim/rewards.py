"""The referee's other side: it pays for moves, and alone knows the goal."""

import random

from rerack_core.policy import Policy
from rerack_core.scenario import Scenario
from rerack_core.task import FULL_REWARD, Placed


class RewardReferee:
    def __init__(self, scenario: Scenario, seed: int = 0) -> None:
        self._goal, self._rules, self._seed = scenario.goal, scenario.reward, seed

    def reward(self, placed: Placed, trial_number: int) -> float:
        """The reward for the move that led to `placed`: 0 until every dumbbell is at a block.

        The noise is drawn from the trial's number, so a repeated request gets the same answer and
        a resumed run gets fresh noise.
        """
        if len(placed) < len(self._goal):
            return 0.0
        share = len(placed.items() & self._goal.items()) / len(self._goal)
        reward = FULL_REWARD * (share if self._rules.graded else share == 1)
        if self._rules.noise:
            reward += random.Random(f"{self._seed} {trial_number}").gauss(0.0, self._rules.noise)
        return reward

    def approves(self, policy: Policy) -> bool:
        """Whether the policy has learned to earn the full reward, however its ties are broken."""
        return any(policy.values({}).values()) and not any(policy.strays(self._goal))
