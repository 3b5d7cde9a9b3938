import math
from contextlib import closing

import numpy as np
import pytest

from rerack_core.body import ArmTrajectory, Command
from rerack_core.scenario import load_scenario
from rerack_sim.embedded.body import EmbeddedBody
from rerack_sim.embedded.devices import PERIOD_S


def course_body(seed=0):
    return closing(EmbeddedBody(load_scenario(), lambda image: [], seed))


@pytest.fixture
def body():
    with course_body() as body:
        yield body


def run(body, command, duration_s):
    readings = []
    for _ in range(round(duration_s / PERIOD_S)):
        readings.append(body.sense())
        body.act(command)
    return readings


def test_the_sensors_have_their_sizes_and_rates(body):
    readings = run(body, Command(), 2.0)
    assert len({r.scan.stamp_s for r in readings}) == len({r.view.stamp_s for r in readings}) == 10
    assert readings[-1].view.image.shape == (480, 640, 3)
    assert readings[-1].view.intrinsics.focal == pytest.approx(530.5, abs=0.1)
    assert len(readings[-1].scan.ranges) == 360


def test_the_lidar_meets_the_handle_above_the_cube_with_noise(body):
    ahead = [readings.scan.ranges[0] for readings in run(body, Command(), 6.0)[::5]]
    assert np.mean(ahead) == pytest.approx(1.0635 + 0.024 - 0.0254, abs=0.008)
    assert 0.005 < np.std(ahead) < 0.02


def test_the_camera_sees_the_blue_dumbbell_under_a_grey_sky_with_noise(body):
    image = body.sense().view.image.astype(float)
    red, green, blue = image[130, 320]
    assert blue > 5 * max(red, green)
    assert image[:40].mean() == pytest.approx(0.7 * 255, abs=2)
    assert image[:40].std() == pytest.approx(0.007 * 255, rel=0.2)


def test_no_command_outruns_the_wheels(body):
    run(body, Command(linear_m_s=-5.0), 0.4)
    start = body.stage.robot
    readings = run(body, Command(linear_m_s=-5.0), 2.0)
    assert math.dist(start.xy, body.stage.robot.xy) == pytest.approx(0.52, abs=0.005)
    assert 1e-5 < math.dist(readings[-1].odometry.pose.xy, body.stage.robot.xy) < 0.04


def test_the_robot_stays_level_with_its_arm_stretched_out(body):
    reach = ArmTrajectory(np.array([0, 1.5]), np.array([[0, 0, 0, 0], [0, 0.95, -0.75, -0.2]]))
    body.act(Command(arm=reach))
    joints = run(body, Command(), 2.5)[-1].joints.positions
    assert joints["joint2"] == pytest.approx(0.95, abs=0.03)
    assert body.stage.data.body("base_link").xmat[8] > math.cos(0.005)


def test_driving_into_a_dumbbell_is_a_collision(body):
    run(body, Command(linear_m_s=0.26), 4.0)
    assert body.verdict().collisions >= 1


def test_the_seed_fixes_the_noise():
    def scan(seed):
        with course_body(seed) as body:
            return body.sense().scan.ranges.tolist()

    assert scan(1) == scan(1) != scan(2)
