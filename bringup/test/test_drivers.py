import re
import sys
from pathlib import Path

import pytest

from rerack_bringup.drivers import LIDARS, choose
from rerack_bringup.moveit import planner_node
from rerack_core.errors import InputError, MissingPartError

ROOT = Path(__file__).parents[2]


def test_a_driver_is_found_in_any_letter_case_or_its_absence_explained(monkeypatch, tmp_path):
    index = tmp_path / "share/ament_index/resource_index/packages"
    index.mkdir(parents=True)
    (index / "ld08_driver").touch()
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    assert choose("lidar", "lds-02", LIDARS) == LIDARS["LDS-02"]
    assert choose("lidar", "None", LIDARS) is None
    with pytest.raises(MissingPartError, match="apt install ros-humble-hls-lfcd-lds-driver"):
        choose("lidar", "LDS-01", LIDARS)
    with pytest.raises(MissingPartError, match="apt install ros-humble-coin-d4-driver"):
        choose("lidar", "LDS-03", LIDARS)
    with pytest.raises(InputError, match="Use LDS-01, LDS-02"):
        choose("lidar", "", LIDARS)


def test_asking_for_an_absent_moveit_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "moveit", None)
    with pytest.raises(MissingPartError, match="ros-humble-moveit-py"):
        planner_node(sim_time=True)


def test_the_image_installs_every_packages_dependencies():
    copied = re.findall(r"^COPY (\S+/package.xml)", (ROOT / "docker/Dockerfile").read_text(), re.M)
    manifests = {*ROOT.glob("*/package.xml"), *ROOT.glob("src/*/package.xml")}
    assert {ROOT / name for name in copied} == manifests
