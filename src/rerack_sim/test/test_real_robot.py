"""Each trait of the simulated real robot has the size that its source gives."""

import math
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from rerack_core.body import ArmTrajectory, Command
from rerack_core.geometry import Pose
from rerack_core.hardware import LIDARS, Hardware, in_arm_shadow
from rerack_core.scenario import Scenario
from rerack_sim.embedded.body import EmbeddedBody
from rerack_sim.embedded.devices import PERIOD_S
from rerack_sim.real.lidar import RealLidar

AHEAD = Scenario(Pose(), {"red": Pose(1.5, 0)}, {1: Pose(0, 2.4)}, {"red": 1})


def run(commands, **traits):
    """The readings after each command, and the robot's true pose at the end."""
    scenario = replace(AHEAD, hardware=Hardware(**traits))
    with closing(EmbeddedBody(scenario, lambda image: [])) as body:
        readings = [body.sense()]
        for command in commands:
            body.act(command)
            readings.append(body.sense())
        return readings, body.stage.robot


def scans_of(model, cast, duration_s):
    lidar, arrivals = RealLidar(model, np.random.default_rng(0)), {}
    for time_s in np.arange(0, duration_s, PERIOD_S):
        if scan := lidar.advance(time_s, lambda angles, ages, t=time_s: cast(angles, t - ages)):
            arrivals.setdefault(scan.stamp_s, (time_s, scan))
    return list(arrivals.values())


@pytest.mark.parametrize("name", LIDARS)
def test_a_lidar_has_its_count_noise_dropouts_and_delays(name):
    model = LIDARS[name]
    arrivals = scans_of(model, lambda angles, _: np.full(len(angles), 2.0), 600 * model.period_s)
    scans = [scan for _, scan in arrivals]
    counts = [len(scan.ranges) for scan in scans]
    assert (min(counts), max(counts)) == model.beams
    ranges = np.concatenate([scan.ranges for scan in scans])
    hidden = np.concatenate([in_arm_shadow(scan.angles) for scan in scans])
    np.testing.assert_equal(np.unique(ranges[hidden]), [model.nothing])
    assert np.mean(~(ranges[~hidden] > 0)) == pytest.approx(0.02, abs=0.008)
    assert np.std(ranges[ranges > 0]) == pytest.approx(model.sigma_m(2.0), rel=0.05)
    assert 560 < len(scans) < 598
    longest_gap_s = np.diff([time_s for time_s, _ in arrivals]).max()
    assert 2 * model.period_s + 0.1 < longest_gap_s < 2 * model.period_s + 0.49 + PERIOD_S


def test_beams_are_older_the_further_round_they_are():
    def closing_in(_, times_s):
        return 0.45 - 0.2 * times_s

    _, scan = scans_of(LIDARS["LDS-01"], closing_in, 0.9)[-1]
    ages_s = 0.201 * np.arange(360) / 360
    seen = scan.ranges > 0
    assert scan.ranges[seen] == pytest.approx(closing_in(0, scan.stamp_s - ages_s[seen]), abs=0.003)


def test_the_odometry_counts_commands_that_the_wheels_never_follow():
    readings, pose = run([Command(0.009, 0.009)] * 25)
    assert readings[-1].odometry.pose.x == pytest.approx(0.009, abs=1e-4)
    assert math.hypot(pose.x, pose.y) < 0.001


@pytest.mark.parametrize("lag_s", [0.0, 0.2])
def test_the_wheels_answer_late(lag_s):
    _, pose = run([Command(0.2)] * 25, lag_s=lag_s)
    assert pose.x == pytest.approx(0.2 * (1 - 0.1 - lag_s), abs=0.006)


@pytest.mark.parametrize("sag_deg", [1.5, 4.0])
def test_the_outstretched_arm_sags_a_little_less_than_with_a_dumbbell(sag_deg):
    level = np.array([[0, 0, 0, 0], [0, 1.2, -0.9, -0.3]])
    commands = [Command(arm=ArmTrajectory(np.array([0, 1.0]), level))] + [Command()] * 45
    joints = run(commands, sag_deg=sag_deg)[0][-1].joints.positions
    assert 0.6 * sag_deg < math.degrees(joints["joint2"] - 1.2) < sag_deg


def test_a_camera_that_looks_down_and_left_shows_things_higher_and_further_right():
    def middle_of_the_dumbbell(**traits):
        view = run([Command()] * 4, **traits)[0][-1].view
        assert view.stamp_s == 0
        return np.argwhere(view.image[..., 0] > 2 * view.image[..., 1].astype(int)).mean(axis=0)

    tilted = middle_of_the_dumbbell(camera_pitch_deg=2, camera_yaw_deg=3)
    expected_px = 530.5 * np.radians([-2, 3])
    assert tilted - middle_of_the_dumbbell() == pytest.approx(expected_px, abs=1.5)
