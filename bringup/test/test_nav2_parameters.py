from pathlib import Path

import pytest

from rerack_bringup.nav2 import Mapping, nav2_nodes, nav2_parameters, servers_for
from rerack_core.errors import InputError, MissingPartError


def sections(tree):
    for key, value in tree.items():
        yield from [value] if key == "ros__parameters" else sections(value)


@pytest.mark.parametrize("sim_time", [True, False])
def test_one_setting_gives_every_node_and_costmap_its_clock(tmp_path, sim_time):
    (tmp_path / "room.yaml").touch()
    parameters = nav2_parameters(sim_time, Mapping(tmp_path / "room.yaml"), None)
    assert [section["use_sim_time"] for section in sections(parameters)] == [sim_time] * 7
    costmap = parameters["global_costmap"]["global_costmap"]["ros__parameters"]
    assert (costmap["global_frame"], costmap["rolling_window"]) == ("map", True)
    assert Path(
        parameters["bt_navigator"]["ros__parameters"]["default_nav_to_pose_bt_xml"]
    ).exists()


def test_a_missing_map_or_a_missing_nav2_gets_its_remedy(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"room\.yaml: no such file"):
        nav2_parameters(True, Mapping(tmp_path / "room.yaml"), None)
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    with pytest.raises(MissingPartError, match=r"ros-humble-nav2-controller.*navigator:=direct"):
        nav2_nodes(tmp_path, True, Mapping(), stock=False)


@pytest.mark.parametrize(
    ("has_file", "external", "servers", "frame"),
    [
        (False, False, [], "odom"),
        (True, False, ["map_server", "amcl"], "map"),
        (True, True, ["map_server"], "map"),
        (False, True, [], "map"),
    ],
)
def test_amcl_runs_only_with_a_map_and_no_other_localizer(has_file, external, servers, frame):
    mapping = Mapping(Path(__file__) if has_file else None, external)
    parameters = nav2_parameters(True, mapping, None)
    assert servers_for(mapping, stock=False)[:-3] == servers
    assert parameters["bt_navigator"]["ros__parameters"]["global_frame"] == frame
