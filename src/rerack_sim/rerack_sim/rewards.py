"""The referee's other side: it pays for moves, and alone knows the goal."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass

from rerack_core.learning.learner import RESTART
from rerack_core.policy import Policy
from rerack_core.policy_files import describe_state
from rerack_core.scenario import Scenario
from rerack_core.task import FULL_REWARD, Move, Placed


@dataclass(frozen=True)
class Mistake:
    """A best move of a policy that leaves the way to the goal."""

    state: int
    move: Move
    explanation: str

    def __str__(self) -> str:
        return self.explanation


class RewardReferee:
    """Knows the goal, and pays for arrangements."""

    def __init__(self, scenario: Scenario, seed: int = 0) -> None:
        self._goal, self._rules, self._seed = scenario.goal, scenario.reward, seed
        self._task = scenario.task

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

    def would_pay(self, history: Iterable[tuple[int, float]]) -> bool:
        """Whether a learner's saved actions earn, under this goal, the rewards saved with them."""
        placed: Placed = {}
        for number, (action, reward) in enumerate(history):
            placed = {} if action == RESTART else self._task.move(action).after(placed)
            if not math.isclose(reward, self.reward(placed, number), abs_tol=1e-6):
                return False
            if len(placed) == len(self._goal):
                placed = {}
        return True

    def approves(self, policy: Policy) -> bool:
        """Whether the policy has learned to earn the full reward, however its ties are broken."""
        return any(policy.values({}).values()) and not self.first_mistake(policy)

    def first_mistake(self, policy: Policy) -> Mistake | None:
        """For telling a student where a table goes wrong. It gives away part of the goal."""
        task = policy.task
        for placed, wrong in policy.strays(self._goal):
            values = policy.values(placed)
            right = max(
                (move for move in values if self._goal[move.color] == move.block),
                key=values.__getitem__,
            )
            verb = "ties with" if values[right] == values[wrong] else "beats"
            wrong_text, right_text = (
                f"{move} (action {task.action(move)}, value {values[move]:g})"
                for move in (wrong, right)
            )
            return Mistake(
                task.state(placed),
                wrong,
                f"It goes wrong in {describe_state(task, placed)}: {wrong_text} {verb} "
                f"{right_text}, which leads to the goal.",
            )
        return None
