"""The look policy in its environment, and as the robot's Inspect skill."""

from contextlib import ExitStack
from functools import partial

from rerack_bench.everything.feature import BASELINE, Command, Feature, Given, Work
from rerack_bench.everything.skill_jobs import SkillJob, both_ways, on_bodies
from rerack_core.skill import FloorPoint, Inspect
from rerack_gym.look.agents import baseline_agent, load_agent
from rerack_gym.look.scoring import Episodes, play
from rerack_gym.look.versions import ORIGINAL

BUDGET_S = 15.0


def _playing(given: Given, _: ExitStack) -> Work:
    return partial(play, Episodes(ORIGINAL, given.size, given.seed), load_agent(ORIGINAL))


def _planning(given: Given, _: ExitStack) -> Work:
    planner = partial(baseline_agent, ORIGINAL, "planner")
    return partial(play, Episodes(ORIGINAL, given.size, given.seed), planner)


def _inspecting(given: Given, stack: ExitStack) -> SkillJob:
    from rerack_sim.embedded.body import EmbeddedBody
    from rerack_sim.layouts import random_world
    from rerack_skills.host import SkillHost
    from rerack_skills.vision import make_detector

    detector, seeds = make_detector(), range(given.seed, given.seed + given.size)
    worlds = list(map(random_world, seeds))
    places = (world.robot.to_local([at.xy for at in world.blocks.values()]) for world in worlds)
    goals = [Inspect(tuple(map(FloorPoint._make, each.tolist())), BUDGET_S) for each in places]
    robots = (
        (SkillHost(), EmbeddedBody(world, detector, seed))
        for world, seed in zip(worlds, seeds, strict=True)
    )
    return on_bodies(goals, robots, stack)


def _words(given: Given) -> list[object]:
    return ["eval", "look", "--no-baselines", "--episodes", given.size, "--seed", given.seed]


FEATURES = {
    "look": Feature(
        "episodes",
        200,
        {"command": Command(_words), "python": _playing, BASELINE: _planning},
        "the planner",
    ),
    "inspect": Feature("worlds", 1, both_ways(_inspecting)),
}
