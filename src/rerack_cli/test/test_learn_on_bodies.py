"""rerack learn --sim"""

import json
from pathlib import Path

import pytest

from rerack_cli.main import main
from rerack_core.learning.methods import make_learner
from rerack_core.learning.progress import save_progress
from rerack_core.learning.settings import Settings
from rerack_core.scenario import load_scenario

NEAR = """
robot: {x: 0, y: 0}
dumbbells: [{color: red, x: 0.6, y: 0.35}, {color: blue, x: 0.6, y: -0.35}]
blocks: [{label: 1, x: 2.1, y: 0.9}, {label: 2, x: 2.1, y: -0.9}]
goal: {red: 2, blue: 1}
"""
PROGRESS = Path("learning-progress.json")


@pytest.fixture
def learn(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main(["learn", *map(str, words), "--json"])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out else err

    return run


def test_the_embedded_robot_stops_in_mid_episode_and_carries_on_to_the_plan(learn):
    Path("near.yaml").write_text(NEAR)
    _, phantom = learn("near.yaml")
    status, result = learn("near.yaml", "--sim", "embedded", "--max-moves", 1)
    assert (status, result["moves_tried"]) == (1, 1)
    assert json.loads(PROGRESS.read_text())["rewards"] == [0]
    status, result = learn("near.yaml", "--sim", "embedded", "-o", "policy.json")
    assert status == 0
    assert result["plan"] == [{"color": "red", "block": 2}, {"color": "blue", "block": 1}]
    assert result["moves_tried"] == phantom["moves_tried"]
    assert {path.name for path in Path().iterdir()} == {"near.yaml", "policy.json"}


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ((), "under another goal"),
        (("--seed", 1), "add --method replay --seed 0"),
        (("-o", PROGRESS), "this holds the progress"),
        (("--progress", "nowhere/progress.json"), "cannot be written"),
        (("--sim", "phantom", "--progress", PROGRESS), "Add --sim embedded"),
    ],
)
def test_progress_that_does_not_fit_is_refused_and_kept(learn, options, complaint):
    course = load_scenario()
    learner = make_learner(course.task, course.reward, Settings())
    # The course's goal, unpaid.
    learner.relive([(2, 0.0), (3, 0.0), (7, 0.0)])
    save_progress(learner, PROGRESS)
    before = PROGRESS.read_bytes()
    status, message = learn("--sim", "embedded", *options)
    assert (status, PROGRESS.read_bytes()) == (2, before)
    assert complaint in message


@pytest.mark.ros
@pytest.mark.parametrize("options", [(), ("--method", "classic", "--patience", 2)])
def test_learning_over_ros_ends_as_it_does_in_process(learn, options):
    pytest.importorskip("rclpy")
    (status, result), (expected_status, expected) = learn("--sim", "ros", *options), learn(*options)
    assert (status, result | {"wall_time_s": 0}) == (expected_status, expected | {"wall_time_s": 0})
