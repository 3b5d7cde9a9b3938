"""`rerack train look`, `rerack eval look` and `rerack bench inspect`."""

import pytest


def test_eval_gives_the_policys_return_beside_the_baselines(rerack, tmp_path):
    status, data = rerack("eval", "look", "--episodes", 2, "--budget", 30, "--video", "look.mp4")
    assert status == 0
    assert set(data["baselines"]) == {"random", "handmade", "greedy", "planner"}
    lead = data["mean_return"] - data["baselines"]["random"]
    assert data["agents"]["random"]["lead"] == pytest.approx(lead)
    assert lead > 0
    assert (tmp_path / "look.mp4").stat().st_size > 1000


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("--targets", 0), "0 targets. Give 1 to 5."),
        (("--targets", 6), "6 targets. Give 1 to 5."),
        (("--rules", "solid", "--targets", 21), "21 targets. Give 1 to 20."),
        (("--budget", 0), "0 steps of budget. Give 1 to 1,000."),
    ],
)
def test_eval_refuses_numbers_past_the_limits(rerack, words, complaint):
    status, message = rerack("eval", "look", *words)
    assert status == 2
    assert complaint in message


@pytest.mark.parametrize(
    ("method", "steps", "least"), [("ppo", 196_608, 450), ("sac", 30_000, 450)]
)
@pytest.mark.extra
def test_a_short_training_beats_random_steering(rerack, method, steps, least):
    pytest.importorskip("stable_baselines3")
    assert rerack("train", "look", "--method", method, "--steps", steps, "-o", "p.npz")[0] == 0
    _, data = rerack("eval", "look", "--policy", "p.npz", "--episodes", 200, "--no-baselines")
    assert data["mean_return"] > least  # random steering scores about 280


def test_inspect_reads_what_turning_on_the_spot_does_not(rerack):
    status, data = rerack("bench", "inspect", "--worlds", 1, "--seed", 101)
    assert status == 0
    assert data["inspect"]["wrong"] == data["inspect"]["collisions"] == 0
    assert data["inspect"]["unknown"] < data["turning"]["unknown"]
