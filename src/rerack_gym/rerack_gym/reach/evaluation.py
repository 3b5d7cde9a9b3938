"""Scores a policy greedily, on episodes that no training run has seen."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from rerack_core.body import Image
from rerack_gym.reach.env import ReachEnv
from rerack_gym.reach.manipulator import ManipulatorReachEnv
from rerack_gym.reach.rules import Ending
from rerack_gym.reach.scene import ReachScene
from rerack_skills.reach.policy import Player, Policy
from rerack_skills.reach.variant import ROBOT, Variant

FILMED_EPISODES = 10
PAUSE_PICTURES = 5


def make_env(variant: Variant) -> ReachScene:
    """The environment of this task."""
    if variant == ROBOT:
        return ManipulatorReachEnv("rgb_array")
    return ReachEnv(variant.touch, variant.prop, variant.control, "rgb_array")


def evaluate(
    policy: Policy,
    episodes: int,
    seed: int,
    hide_prop: bool = False,
    add_picture: Callable[[Image], None] | None = None,
    on_episode: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    """With a fixed prop every episode is the same, so one is played."""
    episodes = episodes if policy.variant.prop == "random" else 1
    # Training draws its episodes' seeds from below 2 ** 63.
    seeds = np.random.default_rng(seed).integers(2**63, 2**64, episodes, dtype=np.uint64)
    endings: Counter[str] = Counter()
    frames = 0
    with make_env(policy.variant) as env:
        if hide_prop:
            env.hide_prop()
        for i, episode_seed in enumerate(seeds.tolist()):
            frame, info = env.reset(seed=episode_seed)
            player = Player(policy, frame)
            while not info:
                frame, _, _, _, info = env.step(player(frame))
                frames += 1
                if add_picture and i < FILMED_EPISODES:
                    for picture in [env.render()] * (PAUSE_PICTURES if info else 1):
                        add_picture(picture)
            endings[info["ending"]] += 1
            on_episode(i + 1, episodes)
    return {
        "greedy_success": endings[Ending.WIN.value] / episodes,
        "scored_episodes": episodes,
        "endings": {ending.value: endings[ending.value] for ending in Ending},
        "mean_frames": frames / episodes,
    }
