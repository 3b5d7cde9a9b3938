"""The reach policy in its environment, and as the robot's Touch skill."""

from contextlib import ExitStack

import numpy as np

from rerack_bench.everything.feature import BASELINE, Command, Feature, Given, Work
from rerack_bench.everything.skill_jobs import SkillJob, both_ways, on_bodies
from rerack_core.skill import Touch
from rerack_gym.reach.evaluation import evaluate, make_env
from rerack_gym.reach.trials import Trial, world_to_touch
from rerack_sim.embedded.body import EmbeddedBody
from rerack_skills.reach.policy import Policy
from rerack_skills.reach.variant import Variant
from rerack_skills.vision import make_detector

RANDOM_PROP = Variant(prop="random")


def _playing(given: Given, _: ExitStack) -> Work:
    policy = Policy.shipped(RANDOM_PROP)
    return lambda: evaluate(policy, given.size, given.seed)


def _simulating(given: Given, stack: ExitStack) -> Work:
    played = evaluate(Policy.shipped(RANDOM_PROP), given.size, given.seed)
    frames = round(given.size * played["mean_frames"])
    env = stack.enter_context(make_env(RANDOM_PROP))
    actions = np.random.default_rng(given.seed).integers(6, size=frames).tolist()

    def simulate() -> None:
        env.reset(seed=given.seed)
        for action in actions:
            if env.step(action)[-1]:
                env.reset()

    return simulate


def _touching(given: Given, stack: ExitStack) -> SkillJob:
    detector, seeds = make_detector(), range(given.seed, given.seed + given.size)
    worlds = list(map(world_to_touch, seeds))
    trials = (
        Trial(EmbeddedBody(world, detector, seed), color)
        for (world, color), seed in zip(worlds, seeds, strict=True)
    )
    goals = [Touch(color) for _, color in worlds]
    return on_bodies(goals, ((trial.host, trial.body) for trial in trials), stack)


def _evaluating(*options: str) -> Command:
    return Command(lambda it: ["eval", "reach", *options, "--episodes", it.size, "--seed", it.seed])


FEATURES = {
    "reach": Feature(
        "episodes",
        20,
        {"command": _evaluating("--prop", "random"), "python": _playing, BASELINE: _simulating},
        "the simulator alone",
    ),
    "touch": Feature("worlds", 1, {"command": _evaluating("--skill"), **both_ways(_touching)}),
}
