import dataclasses
import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rerack_bench.mission import runs, sweep
from rerack_cli.main import main
from rerack_core.scenario import load_scenario
from rerack_sim.layouts import LAYOUTS

SMALL = """
robot: {x: 0, y: 0, yaw: 0}
dumbbells: [{color: pink, x: 0.7, y: 0}]
blocks: [{label: 5, x: 2.2, y: 0.9, yaw: 0}]
goal: {pink: 5}
"""


@pytest.fixture(autouse=True)
def small(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.yaml").write_text(SMALL)
    return tmp_path / "small.yaml"


def rerack(*words, **variables):
    command = [sys.executable, "-m", "rerack_cli", *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)


def test_a_saved_policy_runs_the_course_with_no_ros_and_no_torch(tmp_path):
    for name in ("rclpy", "torch"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    assert rerack("learn", "-o", "policy.json").returncode == 0
    done = rerack("run", "--policy", "policy.json", "--json")
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["tree_success"] is True
    assert (result["success"], result["collisions"], result["recoveries"]) == (True, 0, 0)
    assert result["robot_time_s"] > runs.driving_time_s(load_scenario()) > 50
    assert result["dumbbells"]["red"] == pytest.approx(
        {"x": -1.7, "y": 2, "upright": True, "placed": True}, abs=0.03
    )


def test_a_run_shows_the_tree_saves_its_video_and_ends_with_the_verdict(capsys, tmp_path):
    assert main(["run", "small.yaml", "--video", "run.mp4"]) == 0
    out, err = capsys.readouterr()
    assert "+ Place  the pink dumbbell stands at block 5" in err
    assert out.splitlines()[-1].startswith("Referee: SUCCESS")
    assert (tmp_path / "run.mp4").stat().st_size > 20_000


def test_a_policy_for_another_goal_runs_and_fails(capsys, tmp_path):
    two_blocks = SMALL.replace("yaw: 0}]", "yaw: 0}, {label: 6, x: 2.2, y: -0.9}]")
    (tmp_path / "small.yaml").write_text(two_blocks)
    (tmp_path / "other.yaml").write_text(two_blocks.replace("pink: 5", "pink: 6"))
    assert main(["learn", "other.yaml", "-o", "policy.json"]) == 0
    assert main(["run", "small.yaml", "--policy", "policy.json"]) == 1
    assert capsys.readouterr().out.endswith("Referee: FAILURE, pink is not at block 5.\n")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["absent.yaml"], "absent.yaml: No such file"),
        (["--policy", "small.yaml"], "small.yaml"),
        (["--fault", "rain"], "Use one of drop, missed-grasp"),
        (["--gui"], "--sim gazebo"),
        (["--video", "absent/run.mp4"], "absent/run.mp4"),
    ],
)
def test_bad_input_gets_one_message_before_anything_runs(capsys, words, complaint):
    assert main(["run", *words]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert complaint in err


@pytest.mark.parametrize(
    "variables", [{"MUJOCO_GL": "off"}, {"__EGL_VENDOR_LIBRARY_FILENAMES": "/absent.json"}]
)
def test_a_machine_with_no_opengl_is_told_what_to_install(variables):
    done = rerack("run", "small.yaml", **variables)
    assert done.returncode == 2
    assert "libegl1" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_the_benchmark_resumes_and_its_replay_command_repeats_a_failure(capsys, small, monkeypatch):
    def dark_if_odd(seed):
        return dataclasses.replace(load_scenario(small), light=0.0 if seed % 2 else 1.0)

    started = []

    def interrupted_once(case):
        started.append(case.seed)
        if started == [0, 1]:
            raise KeyboardInterrupt
        return runs.run_case(case)

    monkeypatch.setitem(LAYOUTS, "random", dark_if_odd)
    monkeypatch.setattr(sweep, "run_case", interrupted_once)
    command = ["bench", "mission", "--worlds", "2", "--jobs", "1", "--json"]
    assert [main(command), main(command)] == [130, 0]
    assert started == [0, 1, 1]
    summary = json.loads(capsys.readouterr().out)
    assert (summary["success_rate"], summary["false_successes"]) == (0.5, 0)
    [failure] = summary["troubled"]
    assert main([*shlex.split(failure["replay"])[1:], "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["reason"] == failure["reason"]


def test_a_killed_benchmark_leaves_no_worker():
    command = [sys.executable, "-m", "rerack_cli", "bench", "mission", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as bench:
        children = Path(f"/proc/{bench.pid}/task/{bench.pid}/children")
        while len(children.read_text().split()) < 3:  # two workers and Python's resource tracker
            time.sleep(0.05)
        bench.kill()
        # Each worker holds the pipe open for as long as it lives.
        assert b"seed" not in bench.communicate(timeout=60)[1]
