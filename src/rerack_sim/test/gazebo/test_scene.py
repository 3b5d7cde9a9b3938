from xml.etree import ElementTree

import numpy as np
import pytest

from rerack_core.body import ArmTrajectory
from rerack_core.scenario import load_scenario
from rerack_sim.gazebo.scene import TIME_STEP_S, Options, write_world
from rerack_sim.gazebo.servos import step_by_step
from rerack_sim.world import solids_of


def test_the_world_has_every_prop_where_the_scenario_puts_it(tmp_path):
    folder = tmp_path / "a <&> b"
    folder.mkdir()
    world = ElementTree.parse(write_world(load_scenario(), folder, Options())).getroot()[0]
    for prop in solids_of(load_scenario()):
        x, y, z, _, _, yaw = map(float, world.findtext(f"model[@name='{prop.name}']/pose").split())
        assert (x, y, yaw, z) == (*prop.pose, prop.z)
    assert world.findtext("include/uri") == str(folder / "robot.urdf")
    assert world.find("model[@name='overview']") is None


def test_the_robot_keeps_its_mass_and_its_effort_limits(tmp_path):
    write_world(load_scenario(), tmp_path, Options())
    urdf = ElementTree.parse(tmp_path / "robot.urdf")
    assert sum(float(mass.get("value")) for mass in urdf.iter("mass")) == pytest.approx(2.151, 1e-3)
    assert {limit.get("effort") for limit in urdf.iter("limit")} == {"4.1", "12.8"}


def test_fortress_gets_its_own_spelling(tmp_path):
    write_world(load_scenario(), tmp_path, Options(fortress=True))
    plugins = [
        plugin.attrib for plugin in ElementTree.parse(tmp_path / "robot.urdf").iter("plugin")
    ]
    assert {
        "name": "ignition::gazebo::systems::DiffDrive",
        "filename": "ignition-gazebo-diff-drive-system",
    } in plugins


def test_a_lone_point_is_approached_evenly_from_the_present_pose():
    steps = step_by_step(ArmTrajectory(np.array([1.0]), np.ones((1, 4))), np.zeros(4))
    assert np.diff(steps.times_s) == pytest.approx(TIME_STEP_S)
    assert steps.positions[:, 2] == pytest.approx(steps.times_s)
    assert steps.positions[-1].tolist() == [1] * 4


@pytest.mark.parametrize(("times_s", "value"), [([], 0), ([1, 0], 0), ([1e6], 0), ([1], np.nan)])
def test_a_broken_trajectory_is_refused(times_s, value):
    trajectory = ArmTrajectory(np.array(times_s), np.full((len(times_s), 4), value))
    with pytest.raises(ValueError, match="it"):
        step_by_step(trajectory, np.zeros(4))
