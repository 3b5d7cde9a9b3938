import json
import random
from functools import cache
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.errors import InputError
from rerack_core.learning.methods import episodes, make_learner
from rerack_core.learning.progress import load_progress, save_progress
from rerack_core.learning.replay import replay
from rerack_core.learning.settings import METHODS, Settings
from rerack_core.policy import Policy
from rerack_core.props import COLORS, LABELS
from rerack_core.task import RewardRules, Task, is_reachable

COURSE = Task.of(["red", "green", "blue"], [1, 2, 3])
GOAL = {"red": 3, "green": 1, "blue": 2}
EXACT = RewardRules()
seeds = st.integers(0, 10**6)
gammas = st.floats(0.1, 1)


def referee(goal, rules=EXACT, seed=0):
    def reward(placed, number=0):
        if len(placed) < len(goal):
            return 0.0
        share = sum(placed[color] == goal[color] for color in goal) / len(goal)
        noise = random.Random(seed * 10**7 + number).gauss(0, rules.noise)
        return 100 * (share if rules.graded else share == 1) + noise

    return reward


def trained(task, goal, rules=EXACT, **settings):
    learner = make_learner(task, rules, Settings(**settings))
    list(episodes(learner, referee(goal, rules, learner.settings.seed)))
    return learner


def assert_equals_value_iteration(policy, reward, gamma):
    task = policy.task

    @cache
    def value_of_reaching(state):
        placed = task.placed(state)
        ahead = [value_of_reaching(task.state(m.after(placed))) for m in task.legal_moves(placed)]
        return reward(placed) + gamma * max(ahead, default=0)

    for placed in filter(is_reachable, map(task.placed, range(task.state_count))):
        moves = task.legal_moves(placed)
        expected = {move: value_of_reaching(task.state(move.after(placed))) for move in moves}
        assert policy.values(placed) == pytest.approx(expected, abs=1e-5)


@st.composite
def problems(draw, most_blocks=4):
    labels = draw(st.permutations(LABELS))[: draw(st.integers(1, most_blocks))]
    colors = draw(st.permutations(list(COLORS)))[: draw(st.integers(1, len(labels)))]
    return Task.of(colors, labels), dict(zip(colors, labels, strict=False))


@pytest.mark.parametrize("graded", [False, True])
@pytest.mark.parametrize("labels", permutations([1, 2, 3]))
def test_every_course_goal_is_learned_within_18_moves(labels, graded):
    goal = dict(zip(COURSE.colors, labels, strict=True))
    for seed in range(30):
        learner = trained(COURSE, goal, RewardRules(graded), seed=seed)
        assert learner.moves_tried <= 18
        assert dict(learner.policy().plan()) == goal
        assert learner.confidence == 1


@given(problems(), st.booleans(), seeds, gammas)
def test_the_default_methods_table_equals_value_iteration(problem, graded, seed, gamma):
    task, goal = problem
    learner = trained(task, goal, RewardRules(graded), seed=seed, gamma=gamma)
    assert_equals_value_iteration(learner.policy(), referee(goal, learner.rules), gamma)


@given(problems(), seeds, gammas)
def test_replay_equals_value_iteration_for_any_rewards(problem, seed, gamma):
    task, generator = problem[0], random.Random(seed)
    ends = permutations(task.labels, len(task.colors))
    rewards = {end: generator.uniform(0, 100) for end in ends if generator.random() < 0.5}
    assert_equals_value_iteration(
        Policy(task, replay(task, rewards, gamma)),
        lambda placed: rewards.get(tuple(map(placed.get, task.colors)), 0),
        gamma,
    )


@given(problems(most_blocks=5), st.booleans(), seeds)
def test_no_arrangement_is_tried_twice_and_the_last_one_is_the_goal(problem, graded, seed):
    task, goal = problem
    learner = make_learner(task, RewardRules(graded), Settings(seed=seed))
    tried = [trial.outcome for trial, _ in episodes(learner, referee(goal, learner.rules))]
    assert len({task.state(placed) for placed in tried}) == len(tried)
    assert tried[-1] == goal
    assert not list(learner.policy().strays(goal))


@pytest.mark.parametrize("graded", [False, True])
def test_under_noise_it_is_right_about_as_often_as_it_says(graded):
    rules = RewardRules(graded, noise=50)
    learners = [trained(COURSE, GOAL, rules, seed=seed, confidence=0.9) for seed in range(300)]
    right = sum(dict(learner.policy().plan()) == GOAL for learner in learners)
    assert min(learner.confidence for learner in learners) >= 0.9
    assert right == pytest.approx(sum(learner.confidence for learner in learners), abs=12)


def test_graded_rewards_solve_the_largest_task_in_few_episodes():
    goal = dict(zip(COLORS, [4, 9, 1, 7, 2, 8, 5], strict=True))
    learner = trained(Task.of(COLORS, LABELS), goal, RewardRules(graded=True))
    assert len(learner.episode_rewards) < 25
    assert not list(learner.policy().strays(goal))


@pytest.mark.parametrize("graded", [False, True])
def test_a_referee_that_never_pays_ends_the_search_with_no_confidence(graded):
    learner = make_learner(COURSE, RewardRules(graded), Settings())
    list(episodes(learner, lambda placed, number: 0))
    assert learner.moves_tried <= 18
    assert learner.confidence == 0
    assert learner.policy().table == {}


@pytest.mark.parametrize(("alpha", "gamma"), [(1, 0.5), (0.7, 0.9)])
def test_a_patient_classic_run_converges_to_value_iteration(alpha, gamma):
    learner = trained(COURSE, GOAL, method="classic", patience=1000, alpha=alpha, gamma=gamma)
    assert_equals_value_iteration(learner.policy(), referee(GOAL), gamma)


@given(seeds)
def test_classic_follows_the_textbook_update_and_stops_after_75_still_moves(seed):
    learner = trained(COURSE, GOAL, method="classic", seed=seed)
    table, placed, still = [[0] * 9 for _ in range(64)], {}, 0
    for action, reward in zip(learner.actions, learner.rewards, strict=True):
        assert still < 75
        assert COURSE.move(action) in COURSE.legal_moves(placed)
        row, placed = table[COURSE.state(placed)], COURSE.move(action).after(placed)
        value = reward + 0.5 * max(table[COURSE.state(placed)])
        still, row[action] = (still + 1 if value == row[action] else 0), value
        placed = placed if len(placed) < 3 else {}
    assert still == 75
    learned = learner.policy().table
    assert [[learned.get(s, {}).get(a, 0) for a in range(9)] for s in range(64)] == table


@pytest.mark.parametrize("method", METHODS)
def test_late_repeated_and_reordered_rewards_change_nothing(method):
    learner = make_learner(COURSE, EXACT, Settings(method, seed=3))
    generator, in_flight = random.Random(0), []
    while trial := learner.propose():
        in_flight += [(trial.number, referee(GOAL)(trial.outcome))] * 2
        number, reward = in_flight.pop(
            generator.randrange(max(len(in_flight) - 6, 0), len(in_flight))
        )
        assert learner.tell(number, reward) == (number == trial.number)
    orderly = trained(COURSE, GOAL, method=method, seed=3)
    assert (learner.actions, learner.policy()) == (orderly.actions, orderly.policy())


def test_a_reward_from_before_a_restart_is_not_used():
    learner = make_learner(COURSE, EXACT, Settings())
    learner.tell(learner.propose().number, 0)
    dropped = learner.propose()
    learner.restart_episode()
    assert learner.propose().placed == {}
    assert not learner.tell(dropped.number, 100)
    assert learner.moves_tried == 1


@pytest.mark.parametrize("reward", [float("nan"), 100])
def test_an_impossible_reward_is_refused_and_leaves_the_trial_open(reward):
    learner = make_learner(COURSE, EXACT, Settings())
    trial = learner.propose()
    with pytest.raises(ValueError, match="trial 0"):
        learner.tell(trial.number, reward)
    assert learner.propose() == trial


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rules", [EXACT, RewardRules(noise=40), RewardRules(True, 20)])
def test_resuming_after_every_move_changes_nothing(tmp_path, method, rules):
    file, reward = tmp_path / "progress.json", referee(GOAL, rules)
    steady, resumed = (make_learner(COURSE, rules, Settings(method, max_moves=25)) for _ in "ab")
    while trial := steady.propose():
        assert resumed.propose() == trial
        for learner in (steady, resumed):
            if trial.number == 4:
                learner.restart_episode()
            learner.tell(trial.number, reward(trial.outcome, trial.number))
        save_progress(resumed, file)
        resumed = load_progress(file, COURSE, rules)
    assert resumed.finished
    assert resumed.policy() == steady.policy()


@given(seeds, st.integers(1, 20))
def test_a_history_of_moves_that_it_would_not_have_chosen_still_teaches(seed, moves):
    stranger = trained(COURSE, GOAL, method="classic", seed=seed, max_moves=moves)
    learner = make_learner(COURSE, EXACT, Settings())
    learner.relive(zip(stranger.actions, stranger.rewards, strict=True))
    list(episodes(learner, referee(GOAL)))
    assert dict(learner.policy().plan()) == GOAL


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"version": 2}, "version"),
        ({"labels": [1, 2, 4]}, "colors, labels"),
        ({"reward": {"graded": True, "noise": 0}}, "reward"),
        ({"settings": {"gamma": 7}}, "settings"),
        ({"actions": [0, 1], "rewards": [0, 0]}, "actions, rewards"),
        ({"actions": [0], "rewards": ["0"]}, "actions, rewards"),
        ({"actions": [0], "rewards": []}, "actions, rewards"),
    ],
)
def test_progress_that_is_damaged_or_another_tasks_is_refused(tmp_path, change, place):
    file = tmp_path / "progress.json"
    save_progress(trained(COURSE, GOAL), file)
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(InputError, match=rf"progress.json \({place}\)"):
        load_progress(file, COURSE, EXACT)


@given(seeds, st.booleans(), st.sampled_from([2, 10, 75]))
def test_a_learner_has_a_plan_just_when_every_best_move_leads_to_the_goal(seed, graded, patience):
    rules = RewardRules(graded=graded)
    learner = trained(COURSE, GOAL, rules, method="classic", seed=seed, patience=patience)
    assert learner.has_plan == (not any(learner.policy().strays(GOAL)))
