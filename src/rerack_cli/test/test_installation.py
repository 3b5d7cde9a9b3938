"""An installed `rerack`, used from another folder. The light part runs on a wheel or a git URL."""

import json
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from rerack_core.errors import EXTRAS

ROOT = Path(__file__).parents[3]
MANIFESTS = (*ROOT.glob("*/package.xml"), *ROOT.glob("src/*/package.xml"))
PACKAGES = [init.parent for at in MANIFESTS for init in at.parent.glob("rerack*/__init__.py")]
WORLD = """
robot: {x: 0, y: 0, yaw: 0}
dumbbells: [{color: pink, x: 0.7, y: 0}]
blocks: [{label: 5, x: 2.2, y: 0.9, yaw: 0}]
goal: {pink: 5}
"""
# For each shipped policy: a command that runs it by default, a figure, and the range that it is in.
REACH, PALLET = "eval reach --episodes 20", "eval pallet --episodes 3 --effort 0 --no-baselines"
LOOK, FILL = "eval look --episodes 100 --no-baselines", "utilisation"
POLICIES = {
    "policy": ("eval gesture", "mae_rad", 0, 1e-4),
    "original": (LOOK, "mean_return", 1000, 2000),
    "solid": (f"{LOOK} --rules solid", "mean_return", 0.9, 1),
    "original-any-fixed-position": (REACH, "greedy_success", 1, 1),
    "original-gripper-fixed-position": (f"{REACH} --touch gripper", "greedy_success", 1, 1),
    "original-any-random-position": (f"{REACH} --prop random", "greedy_success", 0.9, 1),
    "original-gripper-random-position": (
        f"{REACH} --prop random --touch gripper",
        *("greedy_success", 0.6, 1),
    ),
    "openmanipulator-any-random-position": (
        f"{REACH} --arm openmanipulator",
        *("greedy_success", 0.9, 1),
    ),
    "setting1": (f"{PALLET} --setting 1", FILL, 0.7, 1),
    "setting2": (PALLET, FILL, 0.8, 1),
    "buffer": (f"{PALLET} --buffer 5", FILL, 0.93, 1),
    "sac1": (f"{PALLET} --setting 1 --method sac", FILL, 0.5, 1),
    "sac2": (f"{PALLET} --method sac", FILL, 0.6, 1),
    "real": (f"{PALLET} --setting real", FILL, 0.4, 1),
}


def use_everything(folder, prelude=""):
    def start(words):
        command = ["bash", "-ec", f"{prelude} exec rerack {words} --json"]
        return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE)

    def rerack(words):
        with start(words) as process:
            printed = process.communicate()[0]
        assert process.returncode == 0, words
        return json.loads(printed)

    (folder / "world.yaml").write_text(WORLD)
    assert rerack("run world.yaml --record run.mcap")["success"]
    with start("view run.mcap --port 0 --no-browser") as viewer:
        try:
            url = json.loads(viewer.stdout.readline())["url"]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
                assert b"main.js" in page.read()
        finally:
            viewer.terminate()
    for words, figure, least, most in POLICIES.values():
        assert least <= rerack(words)[figure] <= most, words


def files_in(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*.*"))
    return {path for path in files if "__pycache__" not in path.parts}  # Numba caches there too


def test_every_file_of_every_package_is_installed():
    for package in PACKAGES:
        assert files_in(Path(__import__(package.name).__path__[0])) == files_in(package)
    shipped = {path.stem for package in PACKAGES for path in package.rglob("*.npz")}
    assert shipped == {*POLICIES, "digits"}


def test_the_mission_the_viewer_and_every_policy_run_from_any_folder(tmp_path):
    use_everything(tmp_path)


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ("cluster", "bench mission --cluster tcp://127.0.0.1:1"),
        ("easyocr", "see frame.png --reader easyocr"),
        ("hand", "gesture yes --video yes.mp4"),
        ("onnx", "see frame.png --reader model.onnx"),
        *(("train", f"train {task}") for task in ("digits", "gesture", "look", "pallet", "reach")),
    ],
)
def test_a_command_names_the_extra_that_it_needs(rerack, monkeypatch, extra, words):
    Path("model.onnx").touch()
    for module in EXTRAS[extra]:
        monkeypatch.setitem(sys.modules, module, None)
    status, complaint = rerack(*words.split())
    assert (status, f"pip install '.[{extra}]'" in complaint) == (2, True)
    assert f"\n{extra} = [" in (ROOT / "pyproject.toml").read_text()


@pytest.mark.ros
@pytest.mark.timeout(900)
def test_colcon_builds_a_workspace_that_runs_without_its_source(tmp_path):
    if not shutil.which("colcon"):
        pytest.skip("colcon is not installed")

    def shell(script):
        done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    # colcon has built the interfaces already, or no test of ROS could run.
    source, caches = tmp_path / "source", shutil.ignore_patterns("__pycache__")
    for package in PACKAGES:
        shutil.copytree(package.parent, source / package.name, ignore=caches)
    shutil.copy(ROOT / "colcon.meta", tmp_path)
    shell("colcon build --base-paths source")
    shutil.rmtree(source)
    shutil.rmtree(tmp_path / "build")

    install, installed = tmp_path / "install", f"source {tmp_path}/install/local_setup.bash;"
    assert shell(f"{installed} command -v rerack").startswith(str(install))
    for package in PACKAGES:
        copy = shell(f"{installed} python3 -c 'import {package.name} as p; print(*p.__path__)'")
        assert copy.startswith(str(install))
        assert files_in(Path(copy.strip())) == files_in(package)
    tree = "install/rerack_behaviors/lib/rerack_behaviors/tree"
    assert "status 2" in shell(f'{installed} {tree} || echo "status $?"')
    (tmp_path / "elsewhere").mkdir()
    use_everything(tmp_path / "elsewhere", installed)
