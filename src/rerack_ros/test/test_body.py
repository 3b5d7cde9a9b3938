import array
import threading

import numpy as np
import pytest

from rerack_core.body import ArmTrajectory, Box, Command, Detection
from rerack_core.errors import InputError

pytest.importorskip("rclpy")

from nav_msgs.msg import Odometry
from rclpy.qos import QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, Image, JointState, LaserScan
from trajectory_msgs.msg import JointTrajectory

from rerack_ros import topics
from rerack_ros.body import RosBody
from rerack_ros.messages import stamp_of
from rerack_ros.messages.body import image_of, trajectory_of

pytestmark = pytest.mark.ros

FOUND = [Detection("3", 0.9, Box(1, 2, 3, 4))]


def frame(encoding="rgb8"):
    padded_row = [1, 2, 3, 4, 5, 6, 0, 0]
    return Image(
        height=2, width=2, step=8, encoding=encoding, data=array.array("B", 2 * padded_row)
    )


def drivers(graph, qos):
    """Returns a function that sends one message from every sensor."""
    node = graph.node("drivers")
    messages = {
        topics.ODOMETRY: Odometry(),
        topics.SCAN: LaserScan(angle_min=1.0, angle_increment=0.5, ranges=[1.0, 2.0]),
        topics.JOINT_STATES: JointState(name=["joint1"], position=[0.5]),
        topics.CAMERA_INFO: CameraInfo(width=2, height=2, k=[9.0, 0.0, 1.0] + [0.0] * 6),
        topics.IMAGE: frame(),
    }
    publishers = {
        topic: node.create_publisher(type(m), topic, qos) for topic, m in messages.items()
    }

    def send():
        for topic, message in messages.items():
            message.header.stamp = stamp_of(0.25)
            publishers[topic].publish(message)

    return send


@pytest.mark.parametrize(
    "qos", [qos_profile_sensor_data, QoSProfile(depth=10)], ids=["best", "reliable"]
)
def test_sensors_arrive_with_their_stamps_from_either_kind_of_publisher(graph, qos):
    body = RosBody(graph.node("skills"), lambda _: FOUND)
    assert f"messages on {topics.SCAN}" in body.missing()
    send = drivers(graph, qos)
    graph.advance_until(lambda: all(vars(body.sense()).values()), send)
    now = body.sense()
    assert {r.stamp_s for r in (now.odometry, now.scan, now.view, now.joints)} == {0.25}
    assert now.scan.angles.tolist() == [1.0, 1.5]
    assert now.joints.positions == {"joint1": 0.5}
    assert (now.view.detections, now.view.intrinsics.focal) == (FOUND, 9.0)
    assert all("subscriber" in item for item in body.missing())


def test_a_reader_that_hangs_and_then_crashes_holds_nothing_up(graph):
    entered, released = threading.Event(), threading.Event()

    def detector(_):
        if entered.is_set():
            return FOUND
        entered.set()
        released.wait(60)
        raise RuntimeError("illegal instruction")

    body, send = RosBody(graph.node("skills"), detector), drivers(graph, 10)
    graph.advance_until(lambda: entered.is_set() and body.sense().scan, send)
    assert body.sense().view is None
    released.set()
    graph.advance_until(lambda: body.sense().view, send)


def test_a_trajectory_reaches_the_arm_whole(graph):
    body, received = RosBody(graph.node("skills"), lambda _: []), []
    graph.node("arm").create_subscription(JointTrajectory, topics.ARM, received.append, 10)
    graph.spin_until(lambda: not any(topics.ARM in item for item in body.missing()))
    sent = ArmTrajectory(np.array([0, 0.5, 1.25]), np.arange(12.0).reshape(3, 4))
    body.act(Command(arm=sent))
    got = trajectory_of(graph.spin_until(lambda: received)[0])
    assert (got.times_s.tolist(), got.positions.tolist()) == (
        [0, 0.5, 1.25],
        sent.positions.tolist(),
    )


def test_images_become_rgb_or_are_refused_by_name():
    assert image_of(frame("rgb8"))[1].tolist() == [[1, 2, 3], [4, 5, 6]]
    assert image_of(frame("bgr8"))[1].tolist() == [[3, 2, 1], [6, 5, 4]]
    with pytest.raises(InputError, match="yuv422"):
        image_of(frame("yuv422"))
