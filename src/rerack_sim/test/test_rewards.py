from dataclasses import replace
from statistics import mean, stdev

import pytest

from rerack_core.learning.replay import replay
from rerack_core.policy import Policy
from rerack_core.scenario import load_scenario
from rerack_core.task import Move, RewardRules
from rerack_sim.rewards import RewardReferee

COURSE = load_scenario()
ONE_RIGHT = {"red": 3, "green": 2, "blue": 1}


def referee(**rules):
    return RewardReferee(replace(COURSE, reward=RewardRules(**rules)))


def policy(rewards):
    return Policy(COURSE.task, replay(COURSE.task, rewards, 0.5))


def test_the_course_pays_all_or_nothing():
    assert referee().reward(COURSE.goal, 0) == 100
    assert referee().reward(ONE_RIGHT, 0) == 0


def test_a_graded_reward_is_the_share_that_is_right():
    assert referee(graded=True).reward(ONE_RIGHT, 0) == pytest.approx(100 / 3)


def test_only_the_last_move_is_paid():
    assert referee(graded=True, noise=20).reward({"red": 3, "green": 1}, 0) == 0


def test_noise_has_the_stated_size_and_belongs_to_the_trial():
    noisy = referee(noise=20)
    rewards = [noisy.reward(COURSE.goal, number) for number in range(1000)]
    assert (mean(rewards), stdev(rewards)) == pytest.approx((100, 20), abs=2)
    assert noisy.reward(COURSE.goal, 7) == rewards[7]


def test_a_policy_is_approved_only_if_no_tie_can_lead_it_astray():
    assert referee().approves(policy({(3, 1, 2): 100, (3, 2, 1): 99}))
    assert not referee().approves(policy({(3, 1, 2): 100, (3, 2, 1): 100}))
    assert not referee().approves(policy({}))


def test_the_first_mistake_names_its_state_and_both_moves():
    table = policy({(3, 1, 2): 100}).table | {32: {0: 60.0, 2: 50.0}}
    mistake = referee().first_mistake(Policy(COURSE.task, table))
    assert (mistake.state, mistake.move) == (32, Move("red", 1))
    assert "(blue at 2): red to block 1 (action 0, value 60) beats red to block 3" in str(mistake)
