from dataclasses import replace

import gymnasium
import numpy as np
import pytest

from rerack_core.policy_files import load_policy
from rerack_core.scenario import load_scenario, save_scenario
from rerack_core.task import RewardRules

NAME = "rerack_gym:rerack/Sort-v0"


def test_the_courses_plan_ends_in_state_39_with_the_reward():
    env = gymnasium.make(NAME, render_mode="ansi")
    env.reset()
    steps = [env.step(action)[:3] for action in (2, 3, 7)]
    assert steps == [(3, 0, False), (7, 0, False), (39, 100, True)]
    assert env.render() == "state 39 (red at 3, green at 1, blue at 2)"


def test_an_illegal_action_is_masked_and_changes_nothing_until_the_time_limit():
    env = gymnasium.make(NAME)
    env.reset()
    assert env.step(2)[4]["action_mask"].tolist() == [0, 0, 0, 1, 1, 0, 1, 1, 0]
    steps = [env.step(5)[:4] for _ in range(99)]
    assert steps == [(3, 0, False, False)] * 98 + [(3, 0, False, True)]
    with pytest.raises(ValueError, match="no action"):
        env.step(9)


def test_noise_follows_the_seed_and_differs_between_episodes(tmp_path):
    save_scenario(replace(load_scenario(), reward=RewardRules(noise=10)), tmp_path / "noisy.yaml")
    env = gymnasium.make(NAME, scenario=str(tmp_path / "noisy.yaml"))

    def episode(seed):
        env.reset(seed=seed)
        return sum(env.step(action)[1] for action in (2, 3, 7))

    assert episode(1) == episode(1) != episode(None)


def test_a_students_learner_makes_a_table_that_rerack_runs(tmp_path):
    env = gymnasium.make(NAME)
    env.action_space.seed(0)
    table = np.zeros((env.observation_space.n, env.action_space.n))
    for _ in range(200):
        (state, info), done = env.reset(), False
        while not done:
            action = env.action_space.sample(info["action_mask"])
            following, reward, done, _, info = env.step(action)
            table[state, action], state = reward + 0.5 * table[following].max(), following
    np.savetxt(tmp_path / "q.csv", table, delimiter=",")
    assert dict(load_policy(tmp_path / "q.csv").plan()) == load_scenario().goal
