import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from shutil import which

import av
import numpy as np
import pytest

from rerack_core.trained_policy import TaskId, load_policy, save_policy
from rerack_skills.gesture.actuators import LOWER, NAMES, UPPER
from rerack_skills.gesture.policy import SHIPPED_FILE, TASK

OWN_CONTROLLER = """
class Point:
    signs = {"point": 1}

    def targets(self, sign, frame, pose):
        return [0] * 11 + [%s] + [0] * 8
"""


@pytest.fixture
def trainable():
    pytest.importorskip("stable_baselines3")


def random_file(frames):
    rng = np.random.default_rng(5)
    rows = [f"s{i},{order}," for i, count in enumerate(frames) for order in range(count)]
    lines = [row + ",".join(map(str, rng.uniform(LOWER, UPPER))) for row in rows]
    Path("random.csv").write_text("\n".join(["sign,order," + ",".join(NAMES), *lines]))
    return "random.csv"


def test_the_shipped_policy_gives_the_seven_gestures_without_torch():
    script = (
        "import sys; from rerack_cli.main import main; main(['eval', 'gesture', '--json']);"
        "assert 'torch' not in sys.modules"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert json.loads(printed)["mae_rad"] < 1e-4


@pytest.mark.extra
def test_the_shipped_policys_own_command_makes_it_again(rerack, trainable):
    shipped = load_policy(SHIPPED_FILE, TASK).recipe
    status, trained = rerack(*shlex.split(shipped.command)[1:])
    assert (status, trained["mae_rad"] < 1e-4) == (0, True)
    assert load_policy(Path(trained["policy"]), TASK).recipe.settings == shipped.settings


@pytest.mark.extra
def test_cloning_learns_a_large_file_and_eval_needs_that_file(rerack, trainable):
    data = random_file([1, 40, *[2] * 30])
    _, trained = rerack("train", "gesture", "--data", data)
    _, scored = rerack("eval", "gesture", "--policy", trained["policy"], "--data", data)
    assert scored["mae_rad"] == pytest.approx(trained["mae_rad"])
    assert (scored["keyframes"], scored["max_rad"] < 1e-4) == (101, True)
    status, complaint = rerack("eval", "gesture", "--policy", trained["policy"])
    assert (status, "other keyframes" in complaint) == (2, True)


@pytest.mark.parametrize("options", [("--reward", "inverse"), ("--network", "table")])
@pytest.mark.extra
def test_ppo_learns_from_reward(rerack, trainable, options):
    words = "--method", "ppo", "--data", random_file([2, 1, 1]), "--updates", 120, *options
    assert rerack("train", "gesture", *words)[1]["mae_rad"] < 0.01


@pytest.mark.extra
def test_a_killed_run_carries_on_with_the_same_command(rerack, trainable):
    words = ["train", "gesture", "--method", "ppo", "--updates", "300", "--run-dir", "run"]
    eager = "import rerack_gym.frame.run as r; r.CHECKPOINT_EVERY_S = 0; import rerack_cli.__main__"
    with subprocess.Popen([sys.executable, "-c", eager, *words]) as process:
        deadline = time.monotonic() + 120
        while not Path("run/checkpoint.npz").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        process.kill()
    assert not Path("run/policy.npz").exists()
    status, complaint = rerack(*words, "--reward", "inverse")
    assert (status, "(reward): a run with 'log'" in complaint) == (2, True)
    assert rerack(*words)[1]["mae_rad"] < 0.01


def test_signs_go_to_a_video_from_a_users_controller(rerack, hand_folder):
    Path("mine.py").write_text(OWN_CONTROLLER % 1.5)
    words = "gesture", "--controller", "mine.py:Point", "--hand", hand_folder, "--steps", 20
    assert rerack(*words, "--video", "a.mp4") == (0, {"signs": ["point"], "hand_time_s": 0.64})
    with av.open("a.mp4") as file:
        frames = [frame.to_ndarray(format="gray") for frame in file.decode(video=0)]
    assert len(frames) == 16
    assert (frames[-1][40:150] < 100).sum() < 0.9 * (frames[0][40:150] < 100).sum()
    Path("mine.py").write_text(OWN_CONTROLLER % 2)
    status, complaint = rerack(*words, "--video", "b.mp4")
    assert (status, "MFJ3 (ctrl_12) is 2" in complaint, Path("b.mp4").exists()) == (2, True, False)


def test_the_pose_in_physics_stands_beside_the_keyframes_played_directly(rerack, hand_folder):
    Path("mine.py").write_text(OWN_CONTROLLER % 1)
    Path("flat.csv").write_text(f"sign,order,{','.join(NAMES)}\npoint,0{',0' * 20}")
    words = "--controller", "mine.py:Point", "--data", "flat.csv", "--hand", hand_folder
    _, scored = rerack("eval", "gesture", *words, "--episodes", 1)
    assert scored["mae_rad"] == 1 / 20
    assert scored["pose_mae_rad"] == pytest.approx(1 / 20, abs=0.005)
    assert scored["direct_pose_mae_rad"] < 0.005


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("gesture wave", "no sign 'wave'. Use one of 'rest'"),
        ("gesture --steps 5001", "limit of 5,000"),
        ("gesture --policy look.npz", "for 'look', not for 'gesture'"),
        ("gesture --policy short.npz", "not a network for inputs"),
        ("gesture --policy look.npz --data signs.csv", "one controller"),
        ("gesture --controller absent.py:Mine", "gave no controller"),
        ("gesture --controller builtins:dict", "not a controller"),
        ("train gesture --reward inverse", "--method ppo"),
    ],
)
def test_bad_input_gets_a_message(rerack, words, complaint):
    shipped = load_policy(SHIPPED_FILE, TASK)
    recipe = shipped.recipe
    save_policy(Path("look.npz"), replace(recipe, task=TaskId("look", 1)), shipped.arrays)
    fewer = replace(recipe, settings={**recipe.settings, "signs": {"yes": 1}})
    save_policy(Path("short.npz"), fewer, shipped.arrays)
    status, message = rerack(*words.split())
    assert (status, complaint in message) == (2, True)


def test_a_window_with_no_screen_points_to_video(hand_folder):
    screenless = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    command = [sys.executable, "-m", "rerack_cli", "gesture", "--hand", hand_folder]
    done = subprocess.run(command, env=screenless, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "--video" in done.stderr) == (2, True)


@pytest.mark.skipif(not (which("xvfb-run") and which("xdotool")), reason="needs Xvfb and xdotool")
def test_keys_switch_signs_in_the_window(hand_folder):
    script = """
        timeout 100 "$0" -m rerack_cli gesture rest --hand "$1" --json &
        window=$(timeout 100 xdotool search --sync --onlyvisible --name "rerack gesture")
        xdotool windowfocus --sync "$window"
        until xdotool key 6 Escape; sleep 1; ! kill -0 $!; do :; done
    """
    command = ["xvfb-run", "-a", "bash", "-c", script, sys.executable, hand_folder]
    assert json.loads(subprocess.check_output(command, timeout=200))["signs"][-1] == "rock"
