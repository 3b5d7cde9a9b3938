"""The skills' allowances for a real robot's odometry and lidar, with no simulator."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.body import Gyro, JointStates, Odometry, Readings, Scan
from rerack_core.geometry import Pose, Rectangle, wrap
from rerack_core.hardware import LIDARS
from rerack_core.robot_model import WHEEL_JOINTS, robot_model
from rerack_core.skill import Code, Perceive
from rerack_skills.mapping.dead_reckoning import DeadReckoning
from rerack_skills.mapping.deskew import deskewed
from rerack_skills.mapping.odometry_log import OdometryLog

PERIOD_S = 0.04
DRIVE = robot_model().drive
WEAVE = [(0.15, 0.7)] * 20 + [(0.15, -0.7)] * 20 + [(0.0, 1.5)] * 20 + [(0.25, 0.0)] * 20


def drive(commands, lag_periods, left_grip=1.0):
    """The reckoning, its last odometry, and each true pose."""
    commanded, angles, poses = Odometry(0.0, Pose(), 0.0, 0.0), np.zeros(2), [Pose()]
    reckoning, velocities = DeadReckoning(DRIVE, commanded), [(0.0, 0.0)] * (1 + lag_periods)
    for step, command in enumerate([(0.0, 0.0), *commands], 1):
        velocities.append(DRIVE.ramped(velocities[-1], command, PERIOD_S))
        rolled_m = PERIOD_S * np.array(DRIVE.wheel_speeds(*velocities[-1 - lag_periods]))
        left, right = rolled_m * (left_grip, 1)
        turn, time_s = (right - left) / DRIVE.wheel_separation_m, step * PERIOD_S
        poses.append(poses[-1].driven((left + right) / 2, turn))
        angles = angles + rolled_m / DRIVE.wheel_radius_m
        pose = commanded.pose.driven(*(PERIOD_S * np.array(command)))
        commanded = Odometry(time_s, pose, *command)
        joints = JointStates(time_s, dict(zip(WHEEL_JOINTS, angles, strict=True)))
        gyro = Gyro(time_s, turn / PERIOD_S + 0.01)
        readings = reckoning.refine(Readings(time_s, commanded, None, None, joints, gyro=gyro))
    return reckoning, readings.odometry, poses


@pytest.mark.parametrize("lag_periods", [0, 2, 5])
def test_the_lag_is_learned_and_the_lead_is_where_the_base_will_be(lag_periods):
    reckoning, odometry, poses = drive(WEAVE, lag_periods)
    assert reckoning.lag_s == pytest.approx(lag_periods * PERIOD_S)
    assert odometry.pose == pytest.approx(poses[-1], abs=0.002)
    later = drive(WEAVE + [(0.0, 0.0)] * lag_periods, lag_periods)[2][-1]
    assert odometry.pose.compose(reckoning.lead) == pytest.approx(later, abs=0.01)


def test_the_gyro_tells_of_a_wheel_that_slips():
    _, odometry, poses = drive([(0.25, 0.0)] * 30, 2, left_grip=0.0)
    assert poses[-1].yaw > 0.8
    assert abs(wrap(odometry.pose.yaw - poses[-1].yaw)) < 0.2
    assert math.dist(odometry.pose.xy, poses[-1].xy) < 0.04


@given(st.sampled_from(list(LIDARS)), st.floats(-0.26, 0.26), st.floats(-1.8, 1.8))
def test_a_wall_that_is_swept_on_the_move_comes_out_straight(name, linear, angular):
    model, log, mount = LIDARS[name], OdometryLog(), Pose(-0.024)

    def base_at(time_s):
        return Pose().driven(linear * time_s, angular * time_s)

    for time_s in np.arange(0, 0.5, PERIOD_S):
        log.add(Odometry(time_s, base_at(time_s), linear, angular))
    shares = np.arange(model.beams[0]) / model.beams[0]
    lidars = np.array([base_at(0.4 - model.period_s * share).compose(mount) for share in shares])
    cosines = np.cos(lidars[:, 2] + math.tau * shares)
    ranges = np.where(cosines > 0.5, (1.2 - lidars[:, 0]) / cosines.clip(0.5), model.nothing)
    scan = deskewed(Scan(0.4, math.tau * shares, ranges, *model.declared_m), model, log, mount)
    hit = np.isfinite(scan.ranges)
    points = (scan.ranges[hit] * [np.cos(scan.angles[hit]), np.sin(scan.angles[hit])]).T
    assert hit.sum() > model.beams[0] / 4
    assert base_at(0.4).compose(mount).to_parent(points)[:, 0] == pytest.approx(1.2, abs=0.003)


def as_an_lds_01(readings):
    ranges = np.where(np.isfinite(readings.scan.ranges), readings.scan.ranges, 0.0)
    return replace(readings, scan=replace(readings.scan, ranges=ranges, model=LIDARS["LDS-01"]))


def test_zeros_all_round_are_open_floor_where_the_map_has_nothing(paper):
    assert paper.outcome_of(Perceive(()), change=as_an_lds_01).code is Code.OK


def test_zeros_all_round_are_a_dead_lidar_beside_a_wall(paper):
    paper.boxes = [Rectangle(Pose(1.0), 0.2, 2.0)]
    for _ in range(10):
        paper.step(as_an_lds_01)
    paper.boxes, before = [], paper.pose
    assert paper.outcome_of(Perceive(()), change=as_an_lds_01).code is Code.SENSOR_SILENT
    assert abs(paper.pose.yaw - before.yaw) < 1.0
