import math
from types import SimpleNamespace

import numpy as np
import pytest

from rerack_core.body import Box, Detection, Readings, View
from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS
from rerack_core.skill import Belief, Landmark

pytest.importorskip("rclpy")

from nav_msgs.msg import Path
from sensor_msgs.msg import Image
from visualization_msgs.msg import Marker, MarkerArray

from rerack_ros import topics
from rerack_ros.display import Display
from rerack_ros.messages.body import image_of

pytestmark = pytest.mark.ros


def test_rviz_gets_landmarks_and_the_path_in_the_odom_frame_and_an_annotated_image(graph):
    landmarks = (
        Landmark.of(COURSE_PROPS["red"], Pose(1, 2), 0.9, 0.01),
        Landmark.of(COURSE_PROPS["3"], Pose(3, 0), 0.9, 0.01),
    )
    robot = SimpleNamespace(
        pose=Pose(1, 1),
        odom_frame=Pose(1, 0, math.pi / 2),
        props=COURSE_PROPS,
        belief=lambda: Belief(Pose(), landmarks),
    )
    display, rviz, seen = Display(graph.node("skills")), graph.node("rviz"), {}
    names = {MarkerArray: topics.LANDMARKS, Path: topics.PATH, Image: topics.ANNOTATED_IMAGE}
    for kind, name in names.items():
        rviz.create_subscription(kind, name, lambda m: seen.update({type(m): m}), 1)

    def step():
        found = [Detection("red", 0.9, Box(20, 30, 10, 10))]
        view = View(graph.time_s, np.zeros((48, 64, 3), np.uint8), None, found)
        display.update(robot, Readings(graph.time_s, None, None, view, None))

    graph.advance_until(lambda: len(seen) == 3, step)
    markers = seen[MarkerArray].markers
    (red,) = (marker for marker in markers if marker.type == Marker.CYLINDER)
    assert (red.pose.position.x, red.pose.position.y) == pytest.approx((2, 0))
    assert {marker.text for marker in markers} == {"", "red", "3"}
    assert seen[Path].poses[-1].pose.position.x == pytest.approx(1)
    assert image_of(seen[Image])[40, 25].any()
