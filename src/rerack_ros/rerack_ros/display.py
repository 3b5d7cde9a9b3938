"""Publishes for RViz and the web viewer, but only what someone is watching."""

import math
from collections import deque

from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Path
from rclpy.node import Node
from sensor_msgs.msg import Image
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from rerack_core.body import Readings, View
from rerack_core.evidence import Snapshot, Surroundings
from rerack_core.geometry import Pose
from rerack_interfaces import msg
from rerack_ros import topics
from rerack_ros.messages.evidence import evidence_message
from rerack_ros.messages.markers import annotated_image, landmark_markers, pose_message
from rerack_skills.robot import Robot
from rerack_skills.telemetry import Telemetry

PERIOD_S = 1.0
PATH_STEP_M = 0.1
PATH_STEPS = 300


class Display:
    """Call `update` after each step of the skills."""

    def __init__(self, node: Node) -> None:
        self._landmarks = node.create_publisher(MarkerArray, topics.LANDMARKS, 1)
        self._path = node.create_publisher(Path, topics.PATH, 1)
        self._image = node.create_publisher(Image, topics.ANNOTATED_IMAGE, 1)
        self._evidence = {
            Snapshot: node.create_publisher(msg.Snapshot, topics.SNAPSHOT, 1),
            Surroundings: node.create_publisher(msg.Surroundings, topics.SURROUNDINGS, 1),
        }
        self._telemetry = Telemetry()
        self._driven: deque[Pose] = deque(maxlen=PATH_STEPS)
        self._view: View | None = None
        self._shown_s = -math.inf

    def update(self, robot: Robot, readings: Readings) -> None:
        if not self._driven or math.dist(robot.pose[:2], self._driven[-1][:2]) > PATH_STEP_M:
            self._driven.append(robot.pose)
        if readings.view and readings.view is not self._view:
            self._view = readings.view
            if self._image.get_subscription_count():
                self._image.publish(annotated_image(readings.view))
        if abs(readings.time_s - self._shown_s) >= PERIOD_S:
            self._shown_s = readings.time_s
            self._show_map(robot)
        if any(publisher.get_subscription_count() for publisher in self._evidence.values()):
            for event in self._telemetry.news(robot, readings):
                self._evidence[type(event)].publish(evidence_message(event))

    def _show_map(self, robot: Robot) -> None:
        odom = robot.odom_frame
        if self._landmarks.get_subscription_count():
            self._landmarks.publish(landmark_markers(robot.belief().landmarks, odom, robot.props))
        if self._path.get_subscription_count():
            header = Header(frame_id=topics.ODOM_FRAME)
            poses = [pose_message(pose.relative_to(odom)) for pose in (*self._driven, robot.pose)]
            stamped = [PoseStamped(header=header, pose=pose) for pose in poses]
            self._path.publish(Path(header=header, poses=stamped))
