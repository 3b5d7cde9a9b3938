"""The exchange between a learner and whatever carries out its trials."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from rerack_core.learning.settings import Settings
from rerack_core.policy import Policy
from rerack_core.task import FULL_REWARD, Move, Placed, RewardRules, Task

# Stands for an action in a learner's history where an episode was given up.
RESTART = -1


class StalledError(Exception):
    """Whatever carries out the trials cannot go on. What was learned so far still holds."""


class Trial(NamedTuple):
    """A move to try. Where `placed` is empty, an episode begins and the world must be reset."""

    number: int  # ties the reward to this move, and is never used again
    placed: Placed
    move: Move

    @property
    def outcome(self) -> Placed:
        return self.move.after(self.placed)


class Learner(ABC):
    """Proposes a trial, and is told its reward. No call blocks."""

    def __init__(self, task: Task, rules: RewardRules, settings: Settings) -> None:
        self.task, self.rules, self.settings = task, rules, settings
        # The history, by trial number. It is all that needs saving.
        self.actions: list[int] = []
        self.rewards: list[float] = []
        self.moves_tried = 0
        self.episode_rewards: list[float] = []
        self.converged = False  # whether the method's own rule for stopping was met
        self._placed: Placed = {}
        self._pending: Trial | None = None

    @property
    def finished(self) -> bool:
        return self.converged or self.moves_tried >= self.settings.max_moves

    @property
    def confidence(self) -> float | None:
        """The probability that the plan is right, if the method can tell."""
        return None

    @property
    def has_plan(self) -> bool:
        """Whether it has settled on one arrangement, and expects the full reward there."""
        policy = self.policy()
        *earlier, last = plan = policy.plan()
        next_best = FULL_REWARD * len(earlier) / len(plan) if self.rules.graded else 0.0
        is_paid = policy.values(dict(earlier))[last] > (FULL_REWARD + next_best) / 2
        return self.converged and is_paid and not any(policy.strays(dict(plan)))

    @abstractmethod
    def policy(self) -> Policy:
        """The table as it stands."""

    def propose(self) -> Trial | None:
        """The same trial until its reward is told. None when learning is over."""
        if self._pending is None and not self.finished:
            self._pending = Trial(len(self.actions), self._placed, self._choose(self._placed))
        return self._pending

    def tell(self, number: int, reward: float) -> bool:
        """Learn from a trial's reward. A late or repeated one changes nothing, and gives False."""
        trial = self._pending
        if trial is None or number != trial.number:
            return False
        if not math.isfinite(reward):
            raise ValueError(f"the reward of trial {number} is {reward}")
        outcome = trial.outcome
        is_last = len(outcome) == len(self.task.colors)
        self._learn(trial, reward, is_last)
        self.moves_tried += 1
        if is_last:
            self.episode_rewards.append(reward)
        self._advance(self.task.action(trial.move), reward, {} if is_last else outcome)
        return True

    def restart_episode(self) -> None:
        """Give up the episode, as after a dropped dumbbell. Its pending trial is void."""
        self.propose()  # so that the random numbers are the same whether or not it was asked for
        self._advance(RESTART, 0.0, {})

    def relive(self, history: Iterable[tuple[int, float]]) -> None:
        """Take in saved actions and rewards. Raises ValueError at one that is not legal."""
        for action, reward in history:
            if action == RESTART:
                self.restart_episode()
                continue
            number = len(self.actions)
            if not (
                0 <= action < self.task.action_count
                and self.task.move(action).is_legal(self._placed)
            ):
                raise ValueError(f"action {action} is not legal in trial {number}")
            # Choosing keeps the random numbers in step, but what counts is the move that was made.
            self._choose(self._placed)
            self._pending = Trial(number, self._placed, self.task.move(action))
            self.tell(number, reward)

    def _advance(self, action: int, reward: float, placed: Placed) -> None:
        self.actions.append(action)
        self.rewards.append(float(reward))
        self._placed, self._pending = placed, None

    @abstractmethod
    def _choose(self, placed: Placed) -> Move: ...

    @abstractmethod
    def _learn(self, trial: Trial, reward: float, is_last: bool) -> None: ...
