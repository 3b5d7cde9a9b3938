"""Runs the learners as `rerack learn` does, and sums up the runs."""

import resource
import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations, product, starmap
from statistics import mean, median
from typing import NamedTuple

from rerack_bringup.learning import Lesson, learn, learn_by_ros
from rerack_core.geometry import Pose
from rerack_core.learning.methods import episodes, make_learner
from rerack_core.learning.settings import Settings
from rerack_core.props import COLORS, LABELS
from rerack_core.scenario import Scenario, load_scenario
from rerack_core.task import RewardRules, Task

RULES = {
    "": RewardRules(),
    ", graded": RewardRules(graded=True),
    ", noise 20": RewardRules(noise=20),
    ", graded, noise 20": RewardRules(graded=True, noise=20),
}


class Row(NamedTuple):
    """One kind of learning, summed up over its runs."""

    name: str
    runs: int
    mean_moves: float
    most_moves: int
    median_time_ms: float
    wrong_stops: float  # the share of runs that end without a plan that earns the reward


def course_rows(seeds: range) -> Iterator[Row]:
    """Every 3 x 3 goal with every seed."""
    for method, kind in [("classic", ""), *(("replay", kind) for kind in RULES)]:
        scenarios = _course_goals(RULES[kind])
        yield _row(f"3 x 3 {method}{kind}", scenarios, [Settings(method, seed) for seed in seeds])


def ros_row(seed: int) -> Row:
    """Every 3 x 3 goal, each with a graph of its own. Raises MissingPartError."""
    scenarios = _course_goals(RewardRules())
    return _row("3 x 3 replay, over ROS 2", scenarios, [Settings(seed=seed)], learn_by_ros)


def large_rows(seed: int) -> Iterator[Row]:
    """The goal is the arrangement that all-or-nothing rewards reach last: their worst case."""
    settings = Settings(seed=seed)
    for blocks in (len(COLORS), len(LABELS)):
        task = Task.of(COLORS, LABELS[:blocks])
        unpaid = episodes(make_learner(task, RewardRules(), settings), lambda *_: 0.0)
        last_trial, _ = deque(unpaid, maxlen=1).pop()
        # Learning in process looks at no pose.
        dumbbells, fronts = dict.fromkeys(task.colors, Pose()), dict.fromkeys(task.labels, Pose())
        for kind, rules in RULES.items():
            scenario = Scenario(Pose(), dumbbells, fronts, dict(last_trial.outcome), reward=rules)
            yield _row(f"{len(COLORS)} x {blocks} replay{kind}", [scenario], [settings])


def peak_memory_mb() -> float:
    """Of this process so far."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _course_goals(rules: RewardRules) -> list[Scenario]:
    course = load_scenario()
    task = course.task
    goals = [dict(zip(task.colors, labels, strict=True)) for labels in permutations(task.labels)]
    return [replace(course, goal=goal, reward=rules) for goal in goals]


def _row(
    name: str,
    scenarios: list[Scenario],
    settings: list[Settings],
    teach: Callable[[Scenario, Settings], Lesson] = learn,
) -> Row:
    print(f"Measuring {name}", file=sys.stderr)
    lessons = starmap(teach, product(scenarios, settings))
    runs = [(each.learner.moves_tried, each.wall_time_s, each.succeeded) for each in lessons]
    moves, times_s, successes = zip(*runs, strict=True)
    wrong = successes.count(False) / len(runs)
    return Row(name, len(runs), mean(moves), max(moves), 1000 * median(times_s), wrong)
