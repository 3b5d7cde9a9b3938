import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.robot_model import robot_model
from rerack_skills.arm.kinematics import Kinematics
from rerack_skills.arm.trajectory import SAMPLE_S, TOP_ACCEL_RAD_S2, TOP_SPEED_RAD_S, timed

ARM = Kinematics(robot_model())
joints = st.tuples(*map(st.floats, ARM.lower + 1e-6, ARM.upper - 1e-6)).map(np.array)


@pytest.mark.parametrize(
    ("angles", "x", "z"),
    [
        ((0, 0, 0), 0.1940, 0.3055),
        ((-1, 0.7, 0.3), 0.0697, 0.3035),
        ((0.85, -0.4, -0.55), 0.2690, 0.2026),
        ((-0.8, -0.2, 0.3), 0.0083, 0.4694),
    ],
)
def test_forward_kinematics_matches_the_real_arm(angles, x, z):
    assert ARM.forward(np.array([0, *angles])) == pytest.approx((x, 0, z), abs=1e-4)


@given(joints)
def test_inverse_kinematics_finds_any_pose_that_reaches_forward(angles):
    point = ARM.forward(angles)
    if (point - ARM.shoulder)[:2] @ (np.cos(angles[0]), np.sin(angles[0])) > 0.01:
        assert ARM.inverse(point, pitch=angles[1:].sum()) == pytest.approx(angles, abs=1e-6)


def test_every_point_of_a_grid_to_both_sides_is_reached_level():
    for point in itertools.product((0.12, 0.16, 0.2), np.linspace(-0.2, 0.2, 9), (0.15, 0.2, 0.25)):
        angles = ARM.inverse(np.array(point))
        assert ARM.forward(angles) == pytest.approx(point, abs=1e-9)
        assert angles[1:].sum() == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("point", [(0.31, 0, 0.2), (-0.3, 0, 0.2), (0.05, 0, 0.18), (0.2, 0, 0.5)])
def test_a_point_out_of_reach_has_no_solution(point):
    assert ARM.inverse(np.array(point)) is None


@given(joints, joints)
def test_a_trajectory_runs_from_rest_to_rest_within_the_limits(start, end):
    trajectory = timed(np.array([start, end]))
    assert trajectory.at(0) == pytest.approx(start)
    assert trajectory.at(99) == pytest.approx(end)
    speeds = np.diff(np.vstack([start, trajectory.positions, end]), axis=0) / SAMPLE_S
    assert abs(speeds).max() <= TOP_SPEED_RAD_S
    assert abs(np.diff(speeds, axis=0)).max() / SAMPLE_S <= TOP_ACCEL_RAD_S2 + 1e-6
