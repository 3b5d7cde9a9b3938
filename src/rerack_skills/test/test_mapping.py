import math

import numpy as np
import pytest

from rerack_core.body import Box, Detection
from rerack_core.geometry import Pose, Rectangle, lengths, wrap
from rerack_skills.mapping.pose_filter import PoseFilter
from rerack_skills.mapping.sightings import Sighting


def seen(label, x, y, bottom_m, top_m, width_m, from_pose=None):
    """The detection of an upright rectangle whose centre stands at (x, y)."""
    depth, left = (from_pose or Pose()).compose(Pose(0.076)).to_local((x, y))
    scale = 530.5 / depth
    edges = 320 - (left + width_m / 2) * scale, 240 - (top_m - 0.103) * scale
    size = width_m * scale, (top_m - bottom_m) * scale
    return Detection(label, 1.0, Box(*map(round, (*edges, *size))))


def digit(label, block):
    return seen(label, *block.to_parent((0.4, 0)), 0.22, 0.575, 0.2)


def look(paper, frames=2):
    for _ in range(frames):
        paper.step(period_s=0.2)
    return paper.world.landmarks


@pytest.mark.parametrize("yaw", [3.14, 2.6, -2.7])
@pytest.mark.parametrize("beams", [250, 360])
def test_a_block_gets_its_pose_from_a_digit_and_the_scan(paper, yaw, beams):
    block = Pose(2.6, 0.3, yaw)
    paper.beams, paper.boxes = beams, [Rectangle(block, 0.8, 0.8)]
    paper.detections = [digit("7", block)]
    found = look(paper).find("7")
    assert math.dist(found.pose.xy, block.xy) < 0.015
    assert abs(wrap(found.pose.yaw - yaw)) < 0.02


def test_a_block_beyond_the_lidar_is_known_roughly(paper):
    paper.detections = [digit("2", Pose(5.0, 1.0, math.pi))]
    landmarks = look(paper)
    assert not landmarks.is_exact("2")
    assert math.dist(landmarks.find("2").pose.xy, (5, 1)) < 0.3 < landmarks.find("2").sigma_m


def test_one_frame_is_never_enough_and_a_disputed_label_is_unknown(paper):
    block = Pose(2.5, 0, math.pi)
    paper.boxes, paper.detections = [Rectangle(block, 0.8, 0.8)], [digit("3", block)]
    assert look(paper, 1).all() == ()
    assert look(paper, 2).find("3")
    paper.detections = [digit("8", block)]
    assert look(paper, 2).all() == ()
    assert [landmark.label for landmark in look(paper, 6).all()] == ["8"]


def test_a_dumbbell_is_placed_by_its_handle_and_forgotten_when_it_has_gone(paper):
    paper.posts, paper.detections = [(1.2, 0.3)], [seen("red", 1.2, 0.3, 0, 0.4, 0.14)]
    assert look(paper).find("red").pose.xy == pytest.approx((1.2, 0.3), abs=0.012)
    paper.posts, paper.detections = [], []
    assert look(paper, 3).find("red") is None


def test_a_dumbbell_that_shows_only_its_head_is_not_taken_to_be_far_off(paper):
    paper.detections = [seen("red", 3.0, 0.5, 0.254, 0.381, 0.14)]
    assert look(paper).find("red").pose.xy == pytest.approx((3.0, 0.5), abs=0.2)


def test_a_fallen_dumbbell_is_avoided_though_the_lidar_passes_over_it(paper):
    paper.detections = [seen("red", 1.5, 0, 0, 0.127, 0.38)]
    assert [(each.label, each.state) for each in look(paper).all()] == [("red", "fallen")]
    assert lengths(paper.world.obstacles() - (1.3, 0)).min() < 0.2


@pytest.mark.parametrize("beams", [230, 250, 360, 720])
def test_the_clearance_ahead_does_not_depend_on_the_number_of_beams(paper, beams):
    paper.beams, paper.boxes = beams, [Rectangle(Pose(1.2, 0.1, 0.0), 0.4, 0.6)]
    look(paper, 1)
    assert lengths(paper.world.obstacles()).min() == pytest.approx(1.0, abs=0.01)


def test_zeros_nans_and_infinities_are_no_obstacles(paper):
    paper.ranges = [0.0, math.nan, math.inf, -math.inf, 0.05, 9.0] * 60
    look(paper)
    assert paper.world.sweep is not None
    assert len(paper.world.obstacles()) == 0


@pytest.mark.parametrize(("behind_m", "is_obstacle"), [(0.19, False), (0.27, True)])
def test_the_robots_own_parts_are_no_obstacles(paper, behind_m, is_obstacle):
    paper.boxes = [Rectangle(Pose(-behind_m - 0.01), 0.02, 0.1)]
    look(paper)
    assert bool(len(paper.world.obstacles())) == is_obstacle


def test_a_hidden_obstacle_is_remembered_and_a_removed_one_is_not(paper):
    far, near = Rectangle(Pose(2.0), 0.3, 0.4), Rectangle(Pose(1.0), 0.2, 1.0)
    for boxes, is_known in (([far], True), ([far, near], True), ([], False)):
        paper.boxes = boxes
        look(paper, 1)
        assert (far.distance(paper.world.obstacles()) < 0.02).any() == is_known


def test_a_turn_that_the_wheels_missed_is_read_from_the_scan(paper):
    paper.boxes = [Rectangle(Pose(1.5, 1, 0.4), 0.8, 0.8), Rectangle(Pose(0, -2), 0.5, 0.5)]
    for _ in range(5):
        look(paper, 1)
        paper.pose = paper.pose.driven(0, 0.12)
    look(paper, 1)
    assert paper.world.robot.yaw == pytest.approx(0.6, abs=0.06)


@pytest.mark.parametrize("unnoticed_rad", [0.1, -0.06, 0.008], ids=["slip", "back", "drift"])
def test_beyond_the_lidar_the_camera_holds_the_heading(paper, unnoticed_rad):
    for step in range(25):
        paper.detections = [seen("red", 5.5, 0.3, 0, 0.381, 0.14, paper.pose)]
        look(paper, 1)
        is_over = abs(paper.pose.yaw) > 0.17 or step > 21
        paper.pose = paper.pose.driven(0.05, 0 if is_over else unnoticed_rad)
        paper.odometry = paper.odometry.driven(0.05, 0)
    assert abs(paper.pose.yaw) > 0.17
    assert paper.world.robot.yaw == pytest.approx(paper.pose.yaw, abs=0.04)


@pytest.mark.parametrize("seed", range(4))
def test_landmarks_hold_the_pose_while_bad_odometry_drifts(seed):
    rng = np.random.default_rng(seed)
    landmarks = [Pose(*rng.uniform(-3, 3, 3)) for _ in range(3)]
    true = odometry = Pose()
    pose_filter = PoseFilter(odometry, odometry)
    for step in range(300):
        for key, landmark in enumerate(landmarks if step < 250 else []):
            noisy = landmark.relative_to(true).compose(Pose(*rng.normal(0, 0.01, 3)))
            take = pose_filter.correct if step else pose_filter.add
            take(key, Sighting(odometry.compose(noisy), (0.01, 0.01, 0.01)))
        turn = 0.05 * math.sin(step / 20)
        true, odometry = true.driven(0.03, turn), odometry.driven(0.0306, turn * 1.03 + 0.002)
        pose_filter.move(odometry)
    # The last fifty steps are blind, so the filter must have learned the odometry's errors.
    assert math.dist(odometry.xy, true.xy) > 1
    assert math.dist(pose_filter.robot.xy, true.xy) < 0.1
