import array
import operator
import threading

import cv2
import numpy as np
import pytest

from rerack_core.body import ArmTrajectory, Box, Command, Detection, Gyro
from rerack_core.errors import InputError
from rerack_core.hardware import LIDARS

pytest.importorskip("rclpy")

from geometry_msgs.msg import Vector3
from nav_msgs.msg import Odometry
from rclpy.qos import QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, Imu, JointState, LaserScan
from trajectory_msgs.msg import JointTrajectory

from rerack_ros import topics
from rerack_ros.body import RosBody
from rerack_ros.doctor.checks import diagnose
from rerack_ros.doctor.probe import Probe
from rerack_ros.messages import stamp_of
from rerack_ros.messages.body import image_of, scan_of, trajectory_of

pytestmark = pytest.mark.ros

FOUND = [Detection("3", 0.9, Box(1, 2, 3, 4))]
JOINTS = ["joint1", "joint2", "joint3", "joint4", "gripper_left_joint"]


def frame(encoding="rgb8"):
    padded_row = [1, 2, 3, 4, 5, 6, 0, 0]
    return Image(
        height=2, width=2, step=8, encoding=encoding, data=array.array("B", 2 * padded_row)
    )


def drivers(graph, qos, others=None):
    """Returns a function that sends one message from every sensor."""
    node = graph.node("drivers")
    messages = {
        topics.ODOMETRY: Odometry(),
        topics.SCAN: LaserScan(angle_min=1.0, angle_increment=0.5, ranges=[1.0, 2.0]),
        topics.JOINT_STATES: JointState(name=JOINTS, position=[0.5] * 5),
        topics.CAMERA_INFO: CameraInfo(width=2, height=2, k=[9.0, 0.0, 1.0] + [0.0] * 6),
        topics.IMAGE: frame(),
        **(others or {}),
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
    assert f"messages on /{topics.SCAN}" in body.missing()
    send = drivers(graph, qos)
    sensors = operator.attrgetter("odometry", "scan", "view", "joints")
    graph.advance_until(lambda: all(sensors(body.sense())), send)
    now = body.sense()
    assert {r.stamp_s for r in (now.odometry, now.scan, now.view, now.joints)} == {0.25}
    assert now.scan.angles.tolist() == [1.0, 1.5]
    assert now.joints.positions == dict.fromkeys(JOINTS, 0.5)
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


def test_a_fourth_channel_is_dropped():
    assert image_of(frame("bgra8"))[1].tolist() == [[3, 2, 1], [0, 6, 5]]


def test_compressed_frames_arrive_as_rgb_and_a_damaged_one_is_passed_over(graph):
    picture = CompressedImage(format="png", data=array.array("B", b"damaged"))
    body = RosBody(graph.node("skills"), lambda _: FOUND, compressed=True)
    send = drivers(graph, qos_profile_sensor_data, {f"{topics.IMAGE}/compressed": picture})
    graph.advance_until(lambda: any("not JPEG or PNG" in item for item in body.missing()), send)
    blue = np.full((2, 2, 3), (255, 0, 0), np.uint8)
    picture.data = array.array("B", cv2.imencode(".png", blue)[1].tobytes())
    view = graph.advance_until(lambda: body.sense().view, send)
    assert view.image[0, 0].tolist() == [0, 0, 255]


def test_an_uncalibrated_camera_gives_no_view(graph):
    body = RosBody(graph.node("skills"), lambda _: FOUND)
    send = drivers(graph, 10, {topics.CAMERA_INFO: CameraInfo(width=2, height=2)})
    graph.advance_until(lambda: any("Calibrate" in item for item in body.missing()), send)
    assert body.sense().view is None


def test_joints_are_withheld_until_each_has_a_position(graph):
    joints = JointState(name=JOINTS, position=[0.1, 0.2, 0.3, 0.4, float("nan")])
    body = RosBody(graph.node("skills"), lambda _: [])
    send = drivers(graph, 10, {topics.JOINT_STATES: joints})
    graph.advance_until(lambda: "the positions of gripper_left_joint" in body.missing(), send)
    assert body.sense().joints is None
    joints.name, joints.position = ["gripper_left_joint"], [0.01]
    merged = graph.advance_until(lambda: body.sense().joints, send)
    assert [merged.positions[name] for name in JOINTS] == [0.1, 0.2, 0.3, 0.4, 0.01]


def test_an_lds_02_is_not_believed_to_reach_100_m():
    assert scan_of(LaserScan(range_max=100.0)).range_max_m == 8
    assert scan_of(LaserScan(range_max=3.5)).range_max_m == 3.5


def test_the_doctor_names_the_one_sensor_that_is_absent(graph):
    node, send = graph.node("doctor_0"), drivers(graph, qos_profile_sensor_data)
    probe = Probe(node, "sim", compressed=True)  # the drivers send only raw frames

    def unheard():
        findings = diagnose(probe.observe())
        return [f.check for f in findings if "publishes" in f.detail or "messages came" in f.detail]

    graph.advance_until(lambda: unheard() == ["camera"], send)
    seen = probe.observe()
    assert (seen.joint_names, seen.intrinsics.focal) == (set(JOINTS), 9.0)
    assert seen.topics["lidar"].publishers == [("drivers", "sensor_msgs/msg/LaserScan", False)]


def test_a_real_robots_gyro_lidar_and_lens_reach_the_skills(graph):
    body = RosBody(graph.node("skills"), lambda _: FOUND, lidar=LIDARS["LDS-03"], imu=True)
    assert f"messages on /{topics.IMU}" in body.missing()
    picture = np.zeros((48, 64, 3), np.uint8)
    picture[:, 56:] = 255
    lens = {"k": [50.0, 0.0, 32.0, 0.0, 50.0, 24.0, 0.0, 0.0, 1.0], "d": [0.5, 0.0, 0.0, 0.0, 0.0]}
    others = {
        topics.IMU: Imu(angular_velocity=Vector3(z=0.3)),
        topics.CAMERA_INFO: CameraInfo(width=64, height=48, distortion_model="plumb_bob", **lens),
        topics.IMAGE: Image(
            height=48, width=64, step=192, encoding="rgb8", data=array.array("B", picture.tobytes())
        ),
    }
    sensors = operator.attrgetter("gyro", "scan", "view")
    graph.advance_until(lambda: all(sensors(body.sense())), drivers(graph, 10, others))
    gyro, scan, view = sensors(body.sense())
    assert (gyro, scan.model) == (Gyro(0.25, 0.3), LIDARS["LDS-03"])
    assert np.argmax(view.image[24, :, 0] > 127) == 54  # 22 * (1 + 0.5 * (22 / 50) ** 2) = 24.1
