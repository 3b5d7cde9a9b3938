"""Makes a learner, and runs one whose rewards come at once."""

from collections.abc import Callable, Iterator

from rerack_core.learning.classic import ClassicLearner
from rerack_core.learning.learner import Learner, Trial
from rerack_core.learning.replay import ReplayLearner
from rerack_core.learning.settings import Settings
from rerack_core.task import Placed, RewardRules, Task


def make_learner(task: Task, rules: RewardRules, settings: Settings) -> Learner:
    """A new one, of the method that the settings name."""
    method = ClassicLearner if settings.method == "classic" else ReplayLearner
    return method(task, rules, settings)


def episodes(
    learner: Learner, reward_of: Callable[[Placed, int], float]
) -> Iterator[tuple[Trial, float]]:
    """Learn to the end, yielding the last trial of each episode with its reward."""
    while trial := learner.propose():
        outcome = trial.outcome
        reward = reward_of(outcome, trial.number)
        learner.tell(trial.number, reward)
        if len(outcome) == len(learner.task.colors):
            yield trial, reward
