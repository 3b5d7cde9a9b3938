"""Whole missions on the simulated real robot."""

from dataclasses import replace

import pytest

from rerack_bringup.embedded import run_embedded
from rerack_core.errors import InputError
from rerack_core.geometry import Pose
from rerack_core.hardware import Hardware
from rerack_core.learning.lookahead import policy_for
from rerack_core.scenario import Scenario, load_scenario, save_scenario
from rerack_core.task import Move

NEAR = Scenario(Pose(), {"red": Pose(0.9, 0.2)}, {1: Pose(2.2, 1.0)}, {"red": 1})
OPEN_FLOOR = Scenario(Pose(), {"red": Pose(1.06, 0)}, {1: Pose(-4.5, 0)}, {"red": 1})


@pytest.mark.parametrize(
    "scenario",
    [
        replace(OPEN_FLOOR, hardware=Hardware()),
        replace(NEAR, hardware=Hardware("LDS-02", 0.2, 0.5, 4, 3, -3)),
        replace(NEAR, hardware=Hardware("LDS-03", 0.2, 0.0, 4, -3, 3)),
    ],
    ids=lambda scenario: scenario.hardware.lidar,
)
def test_it_delivers_over_open_floor_and_with_each_trait_at_its_worst(scenario):
    report = run_embedded(scenario, policy_for([Move("red", 1)]))
    assert report.verdict.success, report.reason
    assert (report.progress.succeeded, report.verdict.collisions) == (True, 0)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("ideal", None),
        ("Real", Hardware()),
        ("{lidar: lds-02, lag_s: 0.12}", Hardware("LDS-02", 0.12)),
        ("perfect", "line 1 .hardware.*Use one of ideal, real"),
        ("{lidar: LDS-04}", "hardware.lidar.*Use one of lds-01"),
        ("{sag_deg: 5}", "hardware.sag_deg.*from 0 to 4"),
        ("{lag: 0.1}", "unknown key 'lag'"),
    ],
)
def test_a_scenario_names_its_robot(tmp_path, typed, read):
    save_scenario(NEAR, path := tmp_path / "world.yaml")
    path.write_text(f"hardware: {typed}\n{path.read_text()}")
    if isinstance(read, str):
        with pytest.raises(InputError, match=read):
            load_scenario(path)
    else:
        save_scenario(load_scenario(path), path)
        assert load_scenario(path) == replace(NEAR, hardware=read)
