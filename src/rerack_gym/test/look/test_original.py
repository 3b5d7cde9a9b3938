"""ReLOaD's rules, and the agents under them."""

import math
from functools import partial

import numpy as np
import pytest

from rerack_gym.look.agents import BASELINES, Coder, baseline_agent, load_agent
from rerack_gym.look.original import rules
from rerack_gym.look.original.memory import LEVELS, MEMORY, gain_table, remember
from rerack_gym.look.scoring import Episodes, play

STILL = [[0, 0]]


def facing_one(x, y, facing=math.pi):
    """The robot at (100, 250) looks along x."""
    worlds = Episodes(0, 1, seed=0, targets=1, budget=400).start(0, 1)
    world = worlds.truths[0]
    world["x"], world["y"], world["yaw"] = 100, 250, 0
    world["places"][0], world["facings"][0] = (x, y), facing
    return worlds, world


def test_episodes_are_drawn_as_the_original_draws_them():
    truths = Episodes(0, 8000, seed=0).start(0, 8000).truths
    assert np.bincount(truths["count"]) / 8000 == pytest.approx(
        [0, 1 / 8, 1 / 4, 1 / 4, 1 / 4, 1 / 8], abs=0.015
    )
    assert (truths["steps_left"].min(), truths["steps_left"].max()) == (1, 400)
    assert (truths["x"].min(), truths["x"].max()) == (25, 474)


def test_the_robot_moves_and_then_turns_and_stops_at_the_edge():
    worlds, world = facing_one(120, 290)
    worlds.step([[1, 0.5]])
    assert (world["x"], world["y"], world["yaw"]) == pytest.approx((120, 250, math.radians(10)))
    right, ahead = -40 * math.cos(world["yaw"]), 40 * math.sin(world["yaw"])
    assert worlds.observations[0] == pytest.approx([right, ahead, 1, *[0] * 12, 399, 1])
    for _ in range(6):
        worlds.step([[-5, 0]])
    assert world["x"] == 25


@pytest.mark.parametrize(("degrees", "views"), [(14, 1), (-14, 1), (16, 0), (180, 0)])
def test_the_view_is_thirty_degrees_wide(degrees, views):
    angle = math.radians(degrees)
    worlds, world = facing_one(100 + 50 * math.cos(angle), 250 + 50 * math.sin(angle))
    worlds.step(STILL)
    assert world["views"][0] == views
    assert (worlds.rewards[0] > 0) == views


@pytest.mark.parametrize(("confidence", "gain"), [(1, 0.984), (0.9, 0.77), (0.5, 0.267)])
def test_a_views_gain_is_the_originals(confidence, gain):
    assert gain_table()[round(confidence * LEVELS), 0] == pytest.approx(gain, abs=0.006)


@pytest.mark.parametrize(("facing", "reward"), [(math.pi, 9.84), (math.pi / 2, 7.7), (0, 6.1)])
def test_a_target_reads_best_from_its_front(facing, reward):
    worlds, _ = facing_one(100.01, 250, facing)
    for _ in range(300):
        worlds.step(STILL)
    assert worlds.rewards[0] == pytest.approx(reward, abs=0.06)


@pytest.mark.parametrize("facing", [0.5, 2.0, -1.2])
def test_views_from_two_sides_give_the_facing_away(facing):
    worlds, world = facing_one(130, 250, facing)
    memory = np.zeros(1, MEMORY)[0]
    for x, y, yaw in [(100, 250, 0), (130, 220, math.pi / 2)]:
        world["x"], world["y"], world["yaw"], memory["yaw"] = x, y, yaw, yaw
        for _ in range(10):
            worlds.step(STILL)
            remember(memory, worlds.observations[0], gain_table())
    assert memory["views"][0] == 20
    assert memory["fronts"][0] == pytest.approx([math.cos(facing), math.sin(facing)], abs=0.25)


def test_the_inputs_are_the_same_for_a_mirrored_world_with_its_targets_reordered():
    seen = Episodes(0, 50, seed=1, targets=5).start(0, 50).observations
    other = seen.copy()
    other[:, :15] = (seen[:, :15].reshape(-1, 5, 3)[:, ::-1] * (-1, 1, 1)).reshape(-1, 15)
    assert Coder(0, 50).encode(other) == pytest.approx(Coder(0, 50).encode(seen))


def test_the_training_reward_adds_up_to_the_return():
    from rerack_gym.look.original.coding import USUAL_RETURN, worth

    worlds, agent = Episodes(0, 20, seed=2).start(0, 20), load_agent(0)(20)
    first, returns = worth(worlds.truths), np.zeros(20)
    for _ in range(rules.LONGEST_BUDGET):
        worlds.step(agent(worlds.observations))
        returns += worlds.rewards
    assert USUAL_RETURN * (worth(worlds.truths) - first) == pytest.approx(returns)


def test_the_handmade_policy_scores_as_in_the_original():
    scores = play(Episodes(0, 2000, seed=3), partial(baseline_agent, 0, "handmade"))
    assert scores.returns.mean() == pytest.approx(907, abs=60)


def test_each_agent_beats_the_one_before():
    agents = [*(partial(baseline_agent, 0, name) for name in BASELINES), load_agent(0)]
    returns = [play(Episodes(0, 60, seed=4), agent).returns.mean() for agent in agents]
    assert (np.diff(returns) > 0).all()
