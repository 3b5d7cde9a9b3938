"""A whole mission, and the replay of its recording."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import count

from rerack_bench.everything.feature import BASELINE, Command, Feature, Given, Work
from rerack_bench.mission.runs import driving_time_s
from rerack_bench.view.replay import record_repeated
from rerack_bringup.embedded import run_embedded
from rerack_bringup.gazebo import run_gazebo
from rerack_bringup.learning import learn
from rerack_core.learning.settings import Settings
from rerack_core.mission import MissionReport
from rerack_core.scenario import Scenario, load_scenario, save_scenario
from rerack_sim.layouts import random_world
from rerack_viewer.live import needing_recordings

CLOSE_ENOUGH = 0.05
SHORTEST_S = 10


def _world_with(driving_s: int, seed: int) -> Scenario:
    """A random one, with as many of its dumbbells as need this long."""
    for world in map(random_world, count(seed)):
        for kept in range(1, len(world.goal) + 1):
            goal = dict(list(world.goal.items())[:kept])
            fewer = replace(world, goal=goal, dumbbells={c: world.dumbbells[c] for c in goal})
            if abs(driving_time_s(fewer) / driving_s - 1) < CLOSE_ENOUGH:
                return fewer
    raise AssertionError("the worlds do not end")


def _write_world(given: Given) -> None:
    save_scenario(_world_with(given.size, given.seed), given.folder / "world.yaml")


def _mission(run: Callable[..., MissionReport], given: Given, _: ExitStack) -> Work:
    world = load_scenario(given.folder / "world.yaml")
    policy = learn(world, Settings(seed=given.seed)).policy
    return lambda: run(world, policy, seed=given.seed).progress.robot_time_s


def _record(given: Given) -> None:
    world = _world_with(SHORTEST_S, given.seed)
    policy = learn(world, Settings(seed=given.seed)).policy
    record_repeated(world, policy, given.seed, {given.folder / "run.mcap": given.size})


def _opening(given: Given, stack: ExitStack) -> Work:
    with needing_recordings():
        from rerack_viewer.recording.reader import Recording
    return lambda: stack.enter_context(Recording(given.folder / "run.mcap"))


def _reading_all(given: Given, stack: ExitStack) -> Work:
    with needing_recordings():
        from mcap.reader import make_reader
    file = stack.enter_context((given.folder / "run.mcap").open("rb"))
    return lambda: sum(1 for _ in make_reader(file).iter_messages())


FEATURES = {
    "mission": Feature(
        "s of driving",
        SHORTEST_S,
        {
            "command": Command(lambda given: ["run", "world.yaml", "--seed", given.seed]),
            "python": partial(_mission, run_embedded),
            "ros": partial(_mission, run_gazebo),
        },
        prepare=_write_world,
    ),
    "replay": Feature(
        "missions",
        4,
        {"python": _opening, BASELINE: _reading_all},
        "mcap's reader, not decoding",
        _record,
    ),
}
