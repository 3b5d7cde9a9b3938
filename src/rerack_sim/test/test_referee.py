import math

import pytest

from rerack_core.scenario import load_scenario
from rerack_sim.referee import DumbbellTruth, Part, Referee

FINGER, BASE = Part("robot", "gripper_left_link"), Part("robot", "base_link")
HANDLE, FOOT = Part("red_dumbbell", "handle"), Part("red_dumbbell", "foot")
BLOCK, FLOOR = Part("block_1", "box"), Part("floor", "")


@pytest.fixture
def referee():
    return Referee(load_scenario())


def truths(x=-1.7, y=0.0, tilt_deg=0.0, speed=0.0):
    """Red and green are on their spots, and blue is as given."""
    return {
        "red": DumbbellTruth(-1.7, 2, 0, 0),
        "green": DumbbellTruth(-1.7, -2, 0, 0),
        "blue": DumbbellTruth(x, y, math.radians(tilt_deg), speed),
    }


@pytest.mark.parametrize("blue", [{}, {"x": -1.51}, {"x": -1.99, "y": 0.39}, {"tilt_deg": 9}])
def test_anywhere_in_the_zone_counts(referee, blue):
    assert referee.verdict(truths(**blue)).success


@pytest.mark.parametrize(
    ("blue", "reason"),
    [
        ({"x": -1.49}, "blue is not at block 2"),
        ({"y": 0.41}, "blue is not at block 2"),
        ({"x": -3.1}, "blue is not at block 2"),
        ({"tilt_deg": 11}, "blue is not upright"),
        ({"speed": 0.05}, "blue is not at rest"),
    ],
)
def test_a_dumbbell_that_is_not_placed_is_named(referee, blue, reason):
    verdict = referee.verdict(truths(**blue))
    assert (verdict.success, verdict.reason) == (False, reason)


def test_a_dumbbell_must_be_released(referee):
    referee.watch(1.0, [(HANDLE, FINGER)])
    assert referee.verdict(truths()).reason == "red is still held"
    referee.watch(2.0, [])
    assert referee.verdict(truths()).success


@pytest.mark.parametrize(
    ("contacts", "collisions"),
    [
        ([(BASE, FLOOR), (FOOT, FLOOR), (FOOT, BLOCK)], 0),
        ([(FINGER, HANDLE), (FOOT, BASE)], 0),
        ([(BASE, FOOT)], 1),
        ([(FINGER, FOOT)], 1),
        ([(BLOCK, BASE)], 1),
        ([(FINGER, HANDLE), (FOOT, BLOCK)], 1),
        ([(FINGER, HANDLE), (Part("blue_dumbbell", "head"), FOOT)], 1),
    ],
)
def test_a_collision_is_the_robot_or_its_load_touching_anything_else(referee, contacts, collisions):
    for step in range(50):
        referee.watch(step * 0.04, contacts)
    assert referee.collisions == collisions


def test_a_second_bump_counts_again(referee):
    for time_s in (1.0, 1.2, 3.0):
        referee.watch(time_s, [(BASE, BLOCK)])
    assert referee.collisions == 2
