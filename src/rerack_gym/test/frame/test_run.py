import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest

from rerack_core.errors import InputError, MissingPartError
from rerack_core.trained_policy import Recipe, TaskId, load_policy
from rerack_gym.frame.run import training_run

RECIPE = Recipe(TaskId("wave", 1), {"rate": 0.1, "sizes": (2, 1)}, 3)


@pytest.fixture
def torch():
    pytest.importorskip("stable_baselines3")
    return pytest.importorskip("torch")


def fit(torch, folder, dies_at=None, recipe=RECIPE, **options):
    with training_run(folder, recipe, 10, **options) as run:
        torch.manual_seed(recipe.seed)
        model, rng, sums = torch.nn.Linear(2, 1), np.random.default_rng(0), np.zeros(2)
        optimiser = torch.optim.Adam(model.parameters(), 0.1)
        start = run.keep(model=model, optimiser=optimiser, rng=rng, sums=sums)
        for step in range(start + 1, 11):
            sums += rng.random(2)
            optimiser.zero_grad()
            (loss := model(torch.tensor(sums).float()).square().sum()).backward()
            optimiser.step()
            run.record(step, loss=loss.item())
            if step == 4:
                run.checkpoint()
            if step == dies_at:
                return None
        run.finish({"weights": model.weight.detach().numpy()})
    return start, load_policy(run.output, recipe.task).arrays["weights"].tolist()


@pytest.mark.extra
def test_a_resumed_run_ends_as_an_unbroken_one_and_logs_each_step_once(torch, tmp_path, capsys):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    _, unbroken = fit(torch, tmp_path / "whole")
    fit(torch, tmp_path, dies_at=7)
    start, resumed = fit(torch, tmp_path)
    assert 4 <= start <= 7
    assert resumed == unbroken
    log = EventAccumulator(str(tmp_path), {"tensors": 0}).Reload()
    assert [event.step for event in log.Tensors("loss")] == list(range(1, 11))
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert "10 of 10 steps" in capsys.readouterr().err


@pytest.mark.extra
def test_a_folder_holds_one_run(torch, tmp_path):
    fit(torch, tmp_path, dies_at=5)
    other = replace(RECIPE, settings={**RECIPE.settings, "rate": 0.2})
    with pytest.raises(InputError, match=r"\(rate\): a run with 0.1, not 0.2.*--restart"):
        fit(torch, tmp_path, recipe=other)
    with training_run(tmp_path, RECIPE, 10), pytest.raises(InputError, match="another run"):
        fit(torch, tmp_path)
    (tmp_path / "checkpoint.npz").write_bytes(b"PK")
    with pytest.raises(InputError, match=r"checkpoint\.npz: not a whole"):
        fit(torch, tmp_path)
    assert fit(torch, tmp_path, dies_at=1, recipe=other, restart=True) is None
    with pytest.raises(InputError, match="cannot be written"):
        fit(torch, tmp_path, output=tmp_path / "absent/policy.npz")


def test_a_missing_torch_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(MissingPartError, match=r"torch.*\.\[train\]"):
        training_run(tmp_path, RECIPE, 1).__enter__()


@pytest.mark.extra
def test_a_stable_baselines_model_resumes_with_its_replay_and_entropy_weight(torch, tmp_path):
    from stable_baselines3 import SAC

    from rerack_gym.frame.sb3 import learn

    def train(total):
        small = {"buffer_size": 50, "batch_size": 4, "policy_kwargs": {"net_arch": [4]}}
        model = SAC("MlpPolicy", "Pendulum-v1", learning_starts=5, seed=0, **small)
        with training_run(tmp_path, RECIPE, total) as run:
            learn(model, run, records=2)
            run.checkpoint()
        return model

    first, again = train(12), train(12)
    assert again.log_ent_coef.item() == first.log_ent_coef.item() != 0
    assert torch.equal(again.actor.mu.weight, first.actor.mu.weight)
    longer = train(20)
    assert (longer.num_timesteps, longer.replay_buffer.pos) == (20, 20)
    assert (longer.replay_buffer.rewards[:12] == first.replay_buffer.rewards[:12]).all()


@pytest.mark.extra
def test_a_batched_environment_tells_stable_baselines_how_each_episode_ended(torch):
    from rerack_gym.frame.sb3 import BatchedEnv

    same_step = {"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}
    envs = BatchedEnv(gymnasium.make_vec("Pendulum-v1", 2, "sync", same_step, max_episode_steps=2))
    envs.reset()
    _, first, ended, infos = envs.step(np.zeros((2, 1)))
    assert (ended.tolist(), infos) == ([False, False], [{}, {}])
    observations, second, ended, infos = envs.step(np.zeros((2, 1)))
    assert ended.all()
    assert infos[1]["TimeLimit.truncated"]
    assert infos[1]["episode"]["r"] == pytest.approx(first[1] + second[1])
    assert (infos[1]["terminal_observation"] != observations[1]).any()
