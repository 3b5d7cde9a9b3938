from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import rerack_config
from rerack_cli.learning import learn_policy
from rerack_core.scenario import load_scenario, save_scenario
from rerack_core.task import RewardRules

PLAN = [{"color": "red", "block": 3}, {"color": "green", "block": 1}, {"color": "blue", "block": 2}]


def test_learn_writes_nothing_unless_asked(rerack, tmp_path):
    status, result = rerack("learn")
    assert (status, result["plan"]) == (0, PLAN)
    assert result["moves_tried"] <= 18
    assert "wall_time_s" in result
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("method", ["replay", "classic"])
def test_plan_reads_what_learn_saves(rerack, method):
    assert rerack("learn", "--method", method, "-o", "policy.json", "--export", "course")[0] == 0
    assert rerack("plan", "policy.json") == (0, {"plan": PLAN})
    assert rerack("plan", "course/q_matrix.csv") == (0, {"plan": PLAN})


@pytest.mark.parametrize("options", [("--method", "classic", "--patience", 2), ("--max-moves", 2)])
def test_a_run_that_stops_too_soon_says_so_and_saves_nothing(rerack, tmp_path, options):
    status, result = rerack("learn", *options, "-o", "policy.json", "--export", "course")
    assert (status, result["success"], result["plan"]) == (1, False, [])
    assert result["reason"].startswith("Stopped")
    assert not list(tmp_path.iterdir())


def test_with_noisy_rewards_it_reports_how_sure_it_is(rerack):
    save_scenario(replace(load_scenario(), reward=RewardRules(True, 30)), Path("noisy.yaml"))
    status, result = rerack("learn", "noisy.yaml")
    assert (status, result["plan"]) == (0, PLAN)
    assert 0.999 <= result["confidence"] < 1
    assert "% sure" in result["reason"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("learn", "missing.yaml"), "missing.yaml: No such file"),
        (("learn", "--alpha", 0.5), "Add --method classic"),
        (("learn", "--gamma", "nan"), "gamma cannot be nan"),
        (("learn", "-o", "nowhere/policy.json"), "folder that exists"),
        (("learn", "-o", "q_matrix.csv"), "--export"),
        (("learn", "--plot", "scenario.yaml"), ".png"),
        (("plan", "missing.json"), "missing.json: No such file"),
        (("plan", rerack_config.COURSE_SCENARIO), "course.yaml"),
    ],
)
def test_bad_input_gets_one_line_and_status_2_before_any_learning(rerack, words, complaint):
    status, message = rerack(*words)
    assert status == 2
    assert complaint in message
    assert message.count("\n") == 1


def test_check_tells_whether_a_table_reaches_the_goal_and_where_it_goes_wrong(rerack):
    rerack("learn", "--export", ".")
    status, result = rerack("plan", "q_matrix.csv", "--check", rerack_config.COURSE_SCENARIO)
    assert (status, result["reaches_goal"], result["mistake"]) == (0, True, None)
    other = replace(load_scenario(), goal={"red": 3, "green": 2, "blue": 1})
    save_scenario(other, Path("other.yaml"))
    status, result = rerack("plan", "q_matrix.csv", "--check", "other.yaml")
    assert (status, result["reaches_goal"]) == (1, False)
    assert result["mistake"] == {"state": 0, "color": "green", "block": 1}


def test_plot_saves_a_picture(rerack):
    assert rerack("learn", "--plot")[0] == 0
    with Image.open("learning.png") as picture:
        assert len(set(picture.tobytes())) > 100


def test_learning_for_a_mission_tells_its_trials_on_stderr(capsys):
    policy = learn_policy(load_scenario(), seed=0)
    out, err = capsys.readouterr()
    assert dict(policy.plan()) == load_scenario().goal
    assert not out
    assert "reward 100\nLearned in" in err


def test_the_benchmark_sets_the_default_method_beside_classic(rerack):
    status, result = rerack("bench", "learn", "--seeds", 3, "--small")
    classic, replay = result["rows"][:2]
    assert (status, replay["runs"], replay["wrong_stops"]) == (0, 18, 0)
    assert (replay["mean_moves"], replay["most_moves"]) == (10.5, 18)
    assert classic["mean_moves"] > 75
