import numpy as np
import pytest

pytest.importorskip("torch")

from rerack_core.network import Network
from rerack_core.trained_policy import Recipe
from rerack_gym.frame.run import TrainingRun, training_run
from rerack_gym.pallet import price_training as price_training
from rerack_gym.pallet import value_training
from rerack_gym.pallet.env import PalletEnv
from rerack_gym.pallet.sac_training import train_sac
from rerack_gym.pallet.scoring import Benchmark
from rerack_pallet.sac.planner import SacPlanner
from rerack_pallet.task import TASK

pytestmark = pytest.mark.extra


def train(folder, learner, total):
    with training_run(folder, Recipe(TASK, {}, 0), total) as run:
        return learner(run), run.curves.series


@pytest.mark.parametrize(
    ("learner", "total"),
    [
        (lambda run: value_training.train_value(run, 3, 2), 3 * 8 * 16),
        (lambda run: train_sac(run, PalletEnv(1)), 600),
        (price_training.train_prices, 6),
    ],
)
def test_a_killed_run_resumes_to_the_same_policy(tmp_path, monkeypatch, learner, total):
    monkeypatch.setattr(value_training, "BINS", 16)
    monkeypatch.setattr(value_training, "STEPS_A_ROUND", 8 * 16)
    monkeypatch.setattr(price_training, "PAIRS", 1)
    monkeypatch.setattr(price_training, "ORDERS_A_GENERATION", 2)
    whole, _ = train(tmp_path / "whole", learner, total)
    record = TrainingRun.record

    def record_and_die(run, step, **figures):
        record(run, step, **figures)
        if step >= (540 if total == 600 else total * 2 // 3):
            run.checkpoint()
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(TrainingRun, "record", record_and_die)
        train(tmp_path / "broken", learner, total)
    resumed, _ = train(tmp_path / "broken", learner, total)
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


def test_td_learning_improves_on_its_start(tmp_path):
    _, series = train(tmp_path, lambda run: value_training.train_value(run, 2, 1), 50 * 2048)
    fills = [fill for _, fill in series["utilisation"]]
    assert np.mean(fills[-8:]) > np.mean(fills[5:13]) + 0.02


def test_soft_actor_critic_improves_on_its_start(tmp_path):
    def fill(steps):
        arrays, _ = train(tmp_path / str(steps), lambda run: train_sac(run, PalletEnv(2)), steps)
        planner = SacPlanner(Network.from_arrays(arrays, "actor"))
        return Benchmark("2", 7).score(planner, range(12))["utilisation"]

    assert fill(2500) > fill(1) + 0.05
