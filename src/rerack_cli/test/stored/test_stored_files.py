"""A file of each format, as the release at 34d0c24 wrote it.

The recording is with the viewer's tests. Soft actor-critic's checkpoint has been compressed since.
"""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from rerack_bench.mission.runs import Case, Run
from rerack_bench.mission.sweep import RESULTS_FILE
from rerack_core.learning.progress import load_progress
from rerack_core.policy_files import load_policy
from rerack_core.prop_sizes import load_props
from rerack_core.props import COURSE_PROPS
from rerack_core.scenario import load_scenario, save_scenario
from rerack_pallet.lists.plans import PLAN_FILES
from rerack_skills.gesture.policy import load_gesture_policy
from rerack_skills.vision.color_ranges import load_color_ranges
from rerack_skills.vision.network import DEFAULT_FILE

STORED = Path(__file__).with_name("34d0c24")


def test_a_scenario_loses_nothing(tmp_path):
    save_scenario(load_scenario(STORED / "scenario.yaml"), tmp_path / "again.yaml")
    assert (tmp_path / "again.yaml").read_text() == (STORED / "scenario.yaml").read_text()


def test_a_policy_and_a_learners_progress_give_the_courses_goal():
    course = load_scenario()
    learner = load_progress(STORED / "progress.json", course.task, course.reward)
    assert dict(learner.policy().plan()) == course.goal
    assert dict(load_policy(STORED / "policy.json").plan()) == course.goal


def test_colours_and_sizes_open():
    assert "magenta" in load_color_ranges(STORED / "colors.yaml").names
    assert load_props(STORED / "props.yaml") == COURSE_PROPS


def test_the_digit_weights_that_every_vision_test_reads_are_that_releases():
    assert hashlib.sha256(DEFAULT_FILE.read_bytes()).hexdigest().startswith("cb5ee4b94f351006")


def test_a_trained_policy_opens():
    assert load_gesture_policy(STORED / "gesture/policy.npz").keyframes.poses.shape[1] == 20


def test_reports_and_placements_are_still_of_their_kinds():
    assert PLAN_FILES[".json"].recognises(STORED / "placements.json")
    assert RESULTS_FILE.recognises(STORED / "bench/report.json")
    [run] = json.loads((STORED / "bench/report.json").read_text())["runs"]
    assert Run(**{**run, "case": Case(**run["case"])}).case.scenario.goal


@pytest.mark.extra
def test_a_seeds_result_is_read_but_not_mixed_with_this_releases(rerack):
    shutil.copytree(STORED / "gesture", "run/seed0")
    status, said = rerack("train", "gesture", "--seeds", "1", "--run-dir", "run")
    assert (status, "version of Rerack" in said) == (2, True)


@pytest.mark.extra
def test_cloning_carries_on_from_a_checkpoint(rerack):
    pytest.importorskip("torch")
    shutil.copytree(STORED / "gesture", "run")
    status, _ = rerack("train", "gesture", "--network", "table", "--updates", 4, "--run-dir", "run")
    assert status == 0
    old, new = (load_gesture_policy(Path(f, "policy.npz")) for f in (STORED / "gesture", "run"))
    assert np.array_equal(old.keyframes.poses, new.keyframes.poses)


@pytest.mark.extra
def test_soft_actor_critic_carries_on_with_its_whole_replay(rerack):
    pytest.importorskip("torch")
    from rerack_gym.frame.checkpoint import unpack

    def state_in(folder):
        arrays = dict(np.load(Path(folder, "checkpoint.npz")))
        return unpack(json.loads(arrays["header.json"].tobytes())["state"], arrays)

    shutil.copytree(STORED / "sac", "run")
    assert rerack("train", "pallet", "--method", "sac", "--steps", 12, "--run-dir", "run")[0] == 0
    old, new = state_in(STORED / "sac"), state_in("run")["replay"]
    assert new["added"] == 12
    for name in ("rows", "counts", "actions", "rewards", "ends"):
        assert np.array_equal(new[name][:8], old[name][:8])
