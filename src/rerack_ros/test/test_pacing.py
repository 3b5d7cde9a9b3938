import numpy as np
import pytest

from rerack_core.body import ArmTrajectory
from rerack_ros.moveit.pacing import paced
from rerack_skills.arm.motions import LIFTING_PACE
from rerack_skills.arm.trajectory import SAMPLE_S, timed

START, ASIDE, END = np.array([[0.0, 0, 0, 0], [0.5, -0.5, 0, 0.5], [1, 0, 0, 0]])
DIRECT = timed(np.array([START, END]))


def plan(times_s, *positions):
    return ArmTrajectory(np.array(times_s, float), np.array(positions))


def test_a_straight_plan_that_is_too_brisk_takes_the_direct_timing():
    assert paced(plan([0, 0.1, 0.2], START, END / 3, END), DIRECT, loaded=True) is DIRECT


def test_a_slow_plan_stays_slow_and_loses_its_repeated_time():
    result = paced(plan([0, 4, 4], START, END, END), DIRECT, loaded=False)
    assert result.times_s[-1] == pytest.approx(4)
    assert np.diff(result.times_s) == pytest.approx(SAMPLE_S)
    assert result.positions[-1] == pytest.approx(END)


def test_a_loaded_detour_keeps_its_path_at_a_lifting_pace():
    detour = plan([0, 0.1, 0.2], START, ASIDE, END)
    result = paced(detour, DIRECT, loaded=True)
    assert result.times_s[-1] >= timed(detour.positions, LIFTING_PACE).times_s[-1]
    assert result.at(result.times_s[-1] / 2) == pytest.approx(ASIDE, abs=0.02)
