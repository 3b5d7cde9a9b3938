from dataclasses import asdict, replace

import gymnasium
import numpy as np
import pytest

from rerack_core.errors import InputError
from rerack_core.trained_policy import Recipe, save_policy
from rerack_gym.frame.run import training_run
from rerack_gym.reach.env import ReachEnv
from rerack_gym.reach.evaluation import evaluate
from rerack_gym.reach.experience import new_replay, sample_runs
from rerack_gym.reach.settings import ORIGINAL, Settings, settings_for
from rerack_gym.reach.tries import Tries
from rerack_skills.reach.features import Features
from rerack_skills.reach.policy import TASK, Player, Policy
from rerack_skills.reach.variant import ROBOT, Variant

pytest.importorskip("torch")

from rerack_gym.reach.dqn import FeatureLearner, OriginalLearner
from rerack_gym.reach.training import train

pytestmark = pytest.mark.extra


class OnlyPixelsAndRewards(gymnasium.Wrapper):
    """Keeps the infos to itself, and counts the steps."""

    def __init__(self, env):
        super().__init__(env)
        self.steps, self.wins = 0, []

    def step(self, action):
        *seen, info = self.env.step(action)
        self.steps += 1
        self.wins += [info["is_success"]] if info else []
        return *seen, {}


def recipe_of(variant, settings, is_original=False):
    return Recipe(TASK, asdict(variant) | asdict(settings) | {"is_original": is_original}, 0)


@pytest.mark.parametrize("lstm", [False, True])
def test_it_learns_the_gripper_task_from_pixels_and_rewards_in_counted_steps(lstm):
    learner = FeatureLearner(settings_for(Variant(touch="gripper"), lstm=lstm), (64, 64), 1)
    with OnlyPixelsAndRewards(ReachEnv("gripper")) as env:
        for _ in range(25):
            learner.practise(env)
    assert sum(env.wins[-10:]) >= 8
    assert (len(env.wins), env.steps) == (learner.counts["episodes"], learner.counts["frames"])


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (FeatureLearner, settings_for(Variant())),
        (FeatureLearner, settings_for(Variant(), lstm=True)),
        (OriginalLearner, ORIGINAL),
    ],
)
def test_the_saved_policy_gives_torchs_values(tmp_path, kind, settings):
    settings = replace(settings, updates_per_frame=0.2)
    learner = kind(settings, (64, 64), 0)
    with ReachEnv() as env:
        learner.practise(env)
        frames = [env.reset()[0], *(env.step(action)[0] for action in (0, 2, 0, 0))]
    save_policy(
        tmp_path / "p.npz",
        recipe_of(Variant(), settings, kind is OriginalLearner),
        learner.network.arrays(),
    )
    player = Player(Policy.load(tmp_path / "p.npz"), frames[0])
    encode = kind.encoding.start(frames[0])
    memory = np.zeros(2 * settings.lstm_size, np.float32)
    for frame in frames:
        values, memory = learner.values(encode(frame), memory)
        assert player.values(frame) == pytest.approx(values, abs=1e-4)


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path):
    variant = Variant(touch="gripper", prop="random")
    settings = Settings(episodes=4, updates_per_frame=0.5, replay=60)

    def trained(name, total):
        with training_run(tmp_path / name, recipe_of(variant, settings), total) as run:
            frames = train(run, variant, FeatureLearner(settings, (64, 64), 0))["frames"]
        return frames, Policy.load(run.output).head.layers[0].parts[0].tolist()

    assert trained("broken", 2) != (unbroken := trained("unbroken", 4))
    assert trained("broken", 4) == unbroken


def test_a_failed_try_is_not_made_again_and_a_loop_is_left():
    tries, (here, there) = Tries(False), np.arange(2, dtype=np.uint8).reshape(2, 1, 1, 1)
    for action, reward, terminated in ((0, 0.1, True), (1, 0.2, True), (2, -0.1, False)):
        tries.worth_trying(here)
        tries.note(action, reward, terminated)
    assert tries.worth_trying(here).tolist() == [3, 4, 5]
    tries.start_episode()
    assert tries.worth_trying(here).tolist() == [1, 2, 3, 4, 5]
    assert len(tries.worth_trying(there)) == 6


def test_by_motion_a_move_that_does_nothing_is_repeated_once():
    tries, frame, allowed = Tries(by_motion=True), np.zeros(1, np.uint8), []
    for _ in range(3):
        allowed.append(4 in tries.worth_trying(frame))
        tries.note(4, 0.0, False)
    assert allowed == [True, True, False]


def test_a_sampled_run_never_counts_a_move_from_another_episode():
    rng = np.random.default_rng(0)
    replay = new_replay(23, np.zeros(2), np.zeros(0))
    for episode in range(30):
        replay.add(inputs=[episode, 0], counts=0)
        for move in range(rng.integers(1, 7)):
            replay.amend(actions=move, counts=1)
            replay.add(inputs=[episode, move + 1], counts=0)
            batch = sample_runs(replay, rng, 50, 3)
            counted = batch.counts > 0
            assert counted.any()
            assert (np.diff(batch.inputs, axis=0)[counted] == [0, 1]).all()
            assert (batch.actions[counted] == batch.inputs[:-1][counted][:, 1]).all()


def test_features_place_a_speck_of_any_colour_within_a_pixel():
    rng = np.random.default_rng(0)
    for row, column, channel in rng.integers((63, 63, 3), size=(30, 3)):
        frame = np.full((64, 64, 3), 100, np.uint8)
        frame[row, column : column + 2, channel] += np.array([30, 90], np.uint8)
        _, x, y, *_ = (Features(frame)(frame) + 1) * 32 - 0.5
        assert (x, y) == pytest.approx((column + 0.75, row), abs=0.01)


@pytest.mark.parametrize(
    ("variant", "least"),
    [
        (Variant(), 1),
        (Variant(touch="gripper"), 1),
        (Variant(prop="random"), 0.93),
        (Variant(touch="gripper", prop="random"), 0.8),
        (ROBOT, 0.93),
    ],
    ids=str,
)
def test_a_shipped_policy_wins(variant, least):
    assert evaluate(Policy.shipped(variant), 30, 7)["greedy_success"] >= least


def test_the_shipped_policy_needs_to_see_the_prop():
    policy = Policy.shipped(Variant(prop="random"))
    assert evaluate(policy, 12, 7, hide_prop=True)["greedy_success"] < 0.5


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"touch": "elbow"}, "touch is any or gripper"),
        ({"is_original": True}, r"\(body\)"),
        ({"lstm_size": 64}, r"\(gates\)"),
    ],
)
def test_a_policy_that_does_not_fit_its_header_is_refused(tmp_path, change, complaint):
    policy, recipe = Policy.shipped(Variant()), recipe_of(Variant(), Settings())
    arrays = policy.body.arrays("body") | policy.head.arrays("head")
    save_policy(tmp_path / "p.npz", replace(recipe, settings=recipe.settings | change), arrays)
    with pytest.raises(InputError, match=complaint):
        Policy.load(tmp_path / "p.npz")
