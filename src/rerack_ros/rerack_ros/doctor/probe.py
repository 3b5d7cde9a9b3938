"""Listens to a graph until the robot in it is healthy, or the time is up. It commands nothing."""

import importlib.util
import time
from collections.abc import Callable
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, JointState, LaserScan

from rerack_core.errors import InputError
from rerack_ros import topics
from rerack_ros.doctor import Finding, is_healthy
from rerack_ros.doctor.checks import SENSORS, diagnose
from rerack_ros.doctor.observation import Endpoint, Observation, Topic
from rerack_ros.feed import Feed
from rerack_ros.hardware.visit import visiting
from rerack_ros.messages import body as convert
from rerack_ros.messages import seconds_of
from rerack_ros.messages.frames import frame_source

REVIEW_S = 0.25
QUEUED = 8  # so that a busy computer's own delays are not taken for a slow sensor
REMEMBERED = 20  # messages of each topic, so that a stumbling start is forgotten


def examine(
    robot: str | None, *, compressed: bool, wait_s: float, namespace: str = ""
) -> list[Finding]:
    """`robot` is "sim" or "hardware". With None it is whichever runs, and absence is no failure."""
    with visiting("doctor", namespace) as (node, spin):
        probe, deadline_s = Probe(node, robot, compressed=compressed), time.monotonic() + wait_s
        while True:
            review_s = time.monotonic() + REVIEW_S
            while time.monotonic() < review_s:
                spin()
            findings = diagnose(seen := probe.observe())
            if is_healthy(findings) or time.monotonic() > deadline_s:
                break
    if robot is None and not any(seen.topics[role].publishers for role in SENSORS):
        remedy = (
            "Launch one. If it runs on another computer, add --network and match ROS_DOMAIN_ID."
        )
        return [Finding("robot", "warning", "none is running", remedy)]
    return findings


class Probe:
    """Subscribes to the robot's topics, and notes what comes."""

    def __init__(self, node: Node, robot: str | None, *, compressed: bool) -> None:
        self._node, self._robot = node, robot
        image_type, image_topic, self._decode = frame_source(compressed)
        sources: dict[str, tuple[type, str, Callable[[Any], None]]] = {
            "odometry": (Odometry, topics.ODOMETRY, lambda _: None),
            "joints": (JointState, topics.JOINT_STATES, self._take_joints),
            "lidar": (LaserScan, topics.SCAN, self._take_scan),
            "camera": (image_type, image_topic, self._take_frame),
            "intrinsics": (CameraInfo, topics.CAMERA_INFO, self._take_intrinsics),
        }
        names = {role: name for role, (_, name, _) in sources.items()}
        names |= {"clock": topics.CLOCK, "base": topics.CMD_VEL}
        names |= {"arm": topics.ARM, "gripper": topics.GRIPPER}
        self._seen = Observation(
            robot == "sim",
            {role: Topic(node.resolve_topic_name(name)) for role, name in names.items()},
        )
        self._feeds = [self._listen(role, *source) for role, source in sources.items()]
        node.create_subscription(Clock, topics.CLOCK, self._take_clock, topics.NEWEST)
        self._listen_to_transforms()
        self._manager: Any = None

    def observe(self) -> Observation:
        """What has been seen so far."""
        for feed in self._feeds:
            feed.match_publishers()
        for topic in self._seen.topics.values():
            topic.publishers = _ends(self._node.get_publishers_info_by_topic(topic.name))
            listeners = _ends(self._node.get_subscriptions_info_by_topic(topic.name))
            topic.subscribers = [end for end in listeners if not end.node.startswith("doctor_")]
        if self._robot is None:
            self._seen.is_simulated = bool(self._seen.topics["clock"].publishers)
        if not self._seen.is_simulated:
            self._ask_for_controllers()
        return self._seen

    def _listen(self, role: str, kind: type, name: str, take: Callable[[Any], None]) -> Feed[None]:
        def receive(message: Any) -> None:
            topic, stamp_s = self._seen.topics[role], seconds_of(message.header.stamp)
            topic.frame, topic.stamps_s = message.header.frame_id, _with(topic.stamps_s, stamp_s)
            now_s = (
                self._seen.topics["clock"].stamps_s if self._seen.is_simulated else [time.time()]
            )
            if now_s:
                topic.ages_s = _with(topic.ages_s, now_s[-1] - stamp_s)
            take(message)

        return Feed(self._node, kind, name, receive, QUEUED)

    def _take_clock(self, message: Clock) -> None:
        clock = self._seen.topics["clock"]
        clock.stamps_s = _with(clock.stamps_s, seconds_of(message.clock))

    def _take_joints(self, message: JointState) -> None:
        self._seen.joint_names |= convert.joints_of(message).positions.keys()

    def _take_scan(self, message: LaserScan) -> None:
        self._seen.scan = convert.scan_of(message)

    def _take_intrinsics(self, message: CameraInfo) -> None:
        self._seen.intrinsics = convert.intrinsics_of(message)

    def _take_frame(self, message: Any) -> None:
        if self._seen.image_size is None:
            try:
                height, width, _ = self._decode(message).shape
                self._seen.image_size, self._seen.image_problem = (width, height), ""
            except InputError as error:
                self._seen.image_problem = str(error)

    def _listen_to_transforms(self) -> None:
        if importlib.util.find_spec("tf2_msgs") is None:
            return
        from tf2_msgs.msg import TFMessage

        parents = self._seen.parents = {}

        def take(message: TFMessage) -> None:
            parents.update({t.child_frame_id: t.header.frame_id for t in message.transforms})

        moving = QoSProfile(depth=20, reliability=ReliabilityPolicy.BEST_EFFORT)
        self._node.create_subscription(TFMessage, topics.TF, take, moving)
        self._node.create_subscription(TFMessage, topics.TF_STATIC, take, topics.FIXED_TRANSFORMS)

    def _ask_for_controllers(self) -> None:
        if importlib.util.find_spec("controller_manager_msgs") is None:
            return
        from controller_manager_msgs.srv import ListControllers

        if self._manager is None:
            name = "controller_manager/list_controllers"
            self._manager = self._node.create_client(ListControllers, name)

        def take(answer: Any) -> None:
            self._seen.controllers = {c.name: c.state for c in answer.result().controller}

        # Asked afresh each time, because an answer is lost if discovery has not finished.
        if self._manager.service_is_ready():
            self._manager.call_async(ListControllers.Request()).add_done_callback(take)


def _ends(infos: list[Any]) -> list[Endpoint]:
    reliable = ReliabilityPolicy.RELIABLE
    return [
        Endpoint(i.node_name, i.topic_type, i.qos_profile.reliability == reliable) for i in infos
    ]


def _with(values: list[float], newest: float) -> list[float]:
    return [*values[1 - REMEMBERED :], newest]
