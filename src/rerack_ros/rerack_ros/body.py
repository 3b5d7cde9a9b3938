"""The robot behind its ROS topics, simulated or real."""

from typing import Any

from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image, JointState, LaserScan
from std_msgs.msg import Float64
from trajectory_msgs.msg import JointTrajectory

from rerack_core.body import Command, Detector, Readings, View
from rerack_interfaces.msg import Detections
from rerack_ros import topics
from rerack_ros.eye import Eye
from rerack_ros.feed import Feed
from rerack_ros.messages import body as convert
from rerack_ros.messages import seconds_of
from rerack_ros.nodes import create_wall_timer, now_s


class RosBody:
    """Call `sense` and `act` in turn. Readings keep the stamps that their drivers gave them."""

    def __init__(self, node: Node, detector: Detector) -> None:
        self._node = node
        self._eye = Eye(detector, self._report_reader)
        self._odometry = Feed(node, Odometry, topics.ODOMETRY, convert.odometry_of)
        self._scan = Feed(node, LaserScan, topics.SCAN, convert.scan_of)
        self._joints = Feed(node, JointState, topics.JOINT_STATES, convert.joints_of)
        self._intrinsics = Feed(node, CameraInfo, topics.CAMERA_INFO, convert.intrinsics_of)
        self._frames = Feed(node, Image, topics.IMAGE, self._look)
        self._velocity = node.create_publisher(Twist, topics.WANTED_VELOCITY, 1)
        self._arm = node.create_publisher(JointTrajectory, topics.ARM, 10)
        self._gripper = node.create_publisher(Float64, topics.GRIPPER, 10)
        self._detections = node.create_publisher(Detections, topics.DETECTIONS, 10)
        self._published_view: View | None = None
        self._moving = False
        create_wall_timer(node, 0.5, self._review_feeds)

    def sense(self) -> Readings:
        view = self._eye.view
        if view is not None and view is not self._published_view:
            self._published_view = view
            self._detections.publish(convert.detections_message(view))
        return Readings(
            now_s(self._node), self._odometry.latest, self._scan.latest, view, self._joints.latest
        )

    def act(self, command: Command) -> None:
        velocity = command.linear_m_s, command.angular_rad_s
        # At rest, leave the watchdog's input to other sources.
        if any(velocity) or self._moving:
            self._velocity.publish(convert.twist_message(*velocity))
        self._moving = any(velocity)
        if command.arm is not None:
            self._arm.publish(convert.trajectory_message(command.arm))
        if command.gripper_m is not None:
            self._gripper.publish(Float64(data=float(command.gripper_m)))

    def missing(self) -> list[str]:
        """What has yet to be heard from, or to listen."""
        missing = [f"messages on {feed.topic}" for feed in self._feeds() if feed.latest is None]
        if self._frames.latest is not None and self._eye.view is None:
            missing.append("a first frame read by the detector")
        return missing + [
            f"a subscriber to {publisher.topic_name}"
            for publisher in (self._velocity, self._arm, self._gripper)
            if not publisher.get_subscription_count()
        ]

    def _feeds(self) -> list[Feed[Any]]:
        return [self._odometry, self._scan, self._joints, self._intrinsics, self._frames]

    def _review_feeds(self) -> None:
        for feed in self._feeds():
            feed.review()

    def _look(self, frame: Image) -> float:
        stamp_s = seconds_of(frame.header.stamp)
        if self._intrinsics.latest is not None:
            self._eye.show(stamp_s, convert.image_of(frame), self._intrinsics.latest)
        return stamp_s

    def _report_reader(self, error: Exception) -> None:
        self._node.get_logger().error(f"the detector failed: {error!r}", throttle_duration_sec=5)
