"""What can be checked of the install on Humble without Ubuntu. scripts/installed does the rest."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MANIFESTS = (*ROOT.glob("*/package.xml"), *ROOT.glob("src/*/package.xml"))
# rosdep's keys that apt serves on Ubuntu 22.04, each with its name in scripts/environment/oldest.
FROM_APT = {
    "python3-aiohttp": "aiohttp",
    "python3-hypothesis": "hypothesis",
    "python3-matplotlib": "matplotlib",
    "python3-numpy": "numpy",
    "python3-opencv": "opencv-python-headless",
    "python3-pil": "pillow",
    "python3-pytest": "pytest",
    "python3-pytest-timeout": "pytest-timeout",
    "python3-rich": "rich",
    "python3-scipy": "scipy",
    "python3-voluptuous": "voluptuous",
    "python3-yaml": "pyyaml",
}


def test_rosdep_never_runs_pip_and_brings_just_what_the_oldest_environment_stands_for():
    keys = {key for path in MANIFESTS for key in re.findall(r">(python3-.*?)<", path.read_text())}
    assert keys == set(FROM_APT)
    lists = "".join(path.read_text() for path in ROOT.glob("scripts/environment/oldest/*.txt"))
    names = set(re.findall(r"^[a-z][a-z-]+", lists, re.MULTILINE))
    assert names == {*FROM_APT.values(), "pip", "py-trees", "python", "setuptools"}


@pytest.mark.parametrize("page", ["README.md", "docs/humble.md", "docker/Dockerfile"])
def test_one_command_installs_everywhere(page):
    text = (ROOT / page).read_text()
    assert "scripts/install-humble" in text
    assert "rosdep install" not in text


def test_it_updates_rosdep_then_holds_pip_to_ubuntus_numpy_then_builds(tmp_path):
    (tmp_path / "setup.bash").touch()
    for tool in ("apt-get", "colcon", "python3", "rosdep"):
        (tmp_path / tool).write_text(f'#!/bin/sh\necho {tool} "$@"\n')
    (tmp_path / "sudo").write_text('#!/bin/sh\n"$@"\n')
    for path in tmp_path.iterdir():
        path.chmod(0o755)
    settings = {"PATH": f"{tmp_path}:{os.defpath}", "HUMBLE_SETUP": tmp_path / "setup.bash"}
    ran = subprocess.check_output([ROOT / "scripts/install-humble"], env=settings, text=True)
    steps = "apt-get update", "rosdep update", "rosdep install", "pip install", "colcon build"
    assert re.search(".*".join(steps), ran, re.DOTALL)
    assert "--upgrade" not in ran
    assert "numpy==1.21.*" in (ROOT / re.search(r"--constraint (\S+)", ran)[1]).read_text()
