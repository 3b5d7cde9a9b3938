"""Q-learning, and the plan of what it learned."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import count

import numpy as np

from rerack_bench.everything.feature import BASELINE, Command, Feature, Given, Work
from rerack_bringup.learning import Lesson, learn, learn_by_ros
from rerack_core.course.export import export_course_files
from rerack_core.learning.settings import Settings
from rerack_core.policy_files import load_policy
from rerack_core.scenario import Scenario, load_scenario, save_scenario
from rerack_sim.layouts import random_world

# For three dumbbells, the blocks that give so many goals, or a Q table of about so many cells.
BLOCKS = {6: 3, 60: 5, 600: 3, 6000: 6}
TABLE = "q_matrix.csv"


def _prepare(given: Given) -> None:
    worlds = map(random_world, count(given.seed))
    world = next(w for w in worlds if (len(w.dumbbells), len(w.blocks)) == (3, BLOCKS[given.size]))
    save_scenario(world, given.folder / "world.yaml")
    export_course_files(learn(world, Settings(seed=given.seed)).policy, given.folder)


def _planning(given: Given, _: ExitStack) -> Work:
    return lambda: load_policy(given.folder / TABLE).plan()


def _loading(given: Given, _: ExitStack) -> Work:
    return lambda: np.loadtxt(given.folder / TABLE, delimiter=",")


def _learning(
    teach: Callable[[Scenario, Settings], Lesson], method: str, given: Given, _: ExitStack
) -> Work:
    return partial(teach, load_scenario(given.folder / "world.yaml"), Settings(method, given.seed))


FEATURES = {
    "plan": Feature(
        "cells",
        600,
        {"command": Command(lambda _: ["plan", TABLE]), "python": _planning, BASELINE: _loading},
        "numpy.loadtxt alone",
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
