from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rerack_config
from rerack_core.robot_model import robot_model


@pytest.mark.parametrize(
    ("link", "position"),
    [
        ("base_scan", (-0.024, 0, 0.132)),
        ("camera_rgb_frame", (0.076, 0, 0.103)),
        ("link3", (-0.080, 0, 0.1775)),
        ("end_effector_link", (0.194, 0, 0.3055)),
    ],
)
def test_links_are_where_robotis_has_them(link, position):
    assert robot_model().position_of(link) == pytest.approx(position)


def test_the_robot_has_the_real_mass_and_outline():
    masses = ElementTree.parse(rerack_config.ROBOT_URDF).findall(".//mass")
    assert sum(float(mass.get("value")) for mass in masses) == pytest.approx(2.148, abs=0.005)
    assert robot_model().footprint[1:] == pytest.approx((0.281, 0.306), abs=0.002)


@given(st.floats(-2, 2), st.floats(-9, 9))
def test_a_limited_velocity_keeps_its_arc_and_both_wheels_within_their_limit(linear, angular):
    drive = robot_model().drive
    slowed_linear, slowed_angular = drive.limited(linear, angular)
    assert abs(slowed_linear) + 0.1435 * abs(slowed_angular) <= 0.26 + 1e-9
    assert slowed_linear * angular == pytest.approx(slowed_angular * linear)
