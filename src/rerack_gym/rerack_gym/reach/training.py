"""Runs the learner through a training run, and keeps its score."""

from typing import Any

from rerack_gym.frame.run import TrainingRun
from rerack_gym.reach.dqn import Learner
from rerack_gym.reach.evaluation import make_env
from rerack_skills.reach.variant import Variant

MARK = 100  # episodes
MOST_RECORDS = 500


def train(run: TrainingRun, variant: Variant, learner: Learner) -> dict[str, Any]:
    """Accuracy is the share of episodes won since the first, exploration included."""
    wins: list[bool] = []
    start = run.keep(wins=wins, **learner.parts())
    every = max(1, run.total // MOST_RECORDS)
    with make_env(variant) as env:
        for episode in range(start + 1, run.total + 1):
            wins.append(learner.practise(env)["is_success"])
            if episode % every == 0 or episode == run.total:
                run.record(episode, accuracy=_share(wins), last_100=_share(wins[-MARK:]))
    return {
        "accuracy_at_100": _share(wins[:MARK]) if len(wins) >= MARK else None,
        "accuracy": _share(wins),
        **learner.counts,
        **run.finish(learner.network.arrays()),
    }


def _share(wins: list[bool]) -> float:
    return sum(wins) / len(wins)
