"""Q-learning, and the plan of what it learned."""

import json
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import count

from rerack_cli.benchmarks.everything.feature import BASELINE, Command, Feature, Given, Work
from rerack_cli.learning import Lesson, learn, learn_by_ros
from rerack_core.learning.settings import Settings
from rerack_core.policy import save_policy
from rerack_core.policy_files import load_policy
from rerack_core.scenario import Scenario, load_scenario, save_scenario
from rerack_sim.layouts import random_world

BLOCKS = {6: 3, 60: 5}  # by the ways to put three dumbbells at them


def _prepare(given: Given) -> None:
    worlds = map(random_world, count(given.seed))
    world = next(w for w in worlds if (len(w.dumbbells), len(w.blocks)) == (3, BLOCKS[given.size]))
    save_scenario(replace(world, obstacles=()), given.folder / "world.yaml")
    save_policy(learn(world, Settings(seed=given.seed)).policy, given.folder / "policy.json")


def _learning(
    teach: Callable[[Scenario, Settings], Lesson], method: str, given: Given, _: ExitStack
) -> Work:
    return partial(teach, load_scenario(given.folder / "world.yaml"), Settings(method, given.seed))


FEATURES = {
    "plan": Feature(
        "possible goals",
        6,
        {
            "command": Command(lambda _: ["plan", "policy.json"]),
            "python": lambda given, _: lambda: load_policy(given.folder / "policy.json").plan(),
            BASELINE: lambda given, _: (
                lambda: json.loads((given.folder / "policy.json").read_text())
            ),
        },
        "parsing its JSON",
        _prepare,
    ),
    "learn": Feature(
        "possible goals",
        6,
        {
            "command": Command(lambda given: ["learn", "world.yaml", "--seed", given.seed]),
            "python": partial(_learning, learn, "replay"),
            "ros": partial(_learning, learn_by_ros, "replay"),
            BASELINE: partial(_learning, learn, "classic"),
        },
        "the course's method",
        _prepare,
    ),
}
