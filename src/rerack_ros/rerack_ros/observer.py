"""Starts a mission from outside the graph, and follows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import String
from std_srvs.srv import Trigger

from rerack_core.body import Intrinsics, View
from rerack_core.mission import Progress, Spectators, Verdict
from rerack_interfaces import msg
from rerack_ros import topics
from rerack_ros.follower import Follower
from rerack_ros.messages import seconds_of
from rerack_ros.messages.body import detections_of, image_of, intrinsics_of
from rerack_ros.messages.mission import progress_of, verdict_of

PENDING_SCENES = 20


class Observer:
    """The latest progress and verdict, each with its stamp. Call `listen` to update them."""

    def __init__(self, node: Node, spectators: Spectators) -> None:
        self.progress: Progress | None = None
        self.verdict: Verdict | None = None
        self.progress_s = self.verdict_s = 0.0
        self.on_verdict: Callable[[Verdict], None] | None = None
        self.faults_struck: tuple[str, ...] = ()
        self._spectators = spectators
        self._executor = SingleThreadedExecutor(context=node.context)
        self._executor.add_node(node)
        self._start = node.create_client(Trigger, topics.START)
        self._started: Any = None
        node.create_subscription(msg.Progress, topics.PROGRESS, self._on_progress, topics.LATCHED)
        node.create_subscription(msg.Verdict, topics.VERDICT, self._on_verdict, topics.LATCHED)
        node.create_subscription(String, topics.STRUCK, self._on_struck, topics.LATCHED)
        self._intrinsics: Intrinsics | None = None
        self._scenes: dict[float, dict[str, Any]] = {}
        if spectators.on_scene:
            self._follow_cameras(node)
        if spectators.watcher:
            Follower(node, spectators.watcher)

    def listen(self, timeout_s: float) -> None:
        self._executor.spin_once(timeout_sec=timeout_s)

    def request_start(self) -> None:
        """Asks once, as soon as the tree can be asked."""
        if self._started is None and self._start.service_is_ready():
            self._started = self._start.call_async(Trigger.Request())

    def _on_progress(self, message: msg.Progress) -> None:
        self.progress, self.progress_s = progress_of(message), seconds_of(message.stamp)
        if self._spectators.on_progress:
            self._spectators.on_progress(self.progress)

    def _on_verdict(self, message: msg.Verdict) -> None:
        self.verdict, self.verdict_s = verdict_of(message), seconds_of(message.stamp)
        if self.on_verdict:
            self.on_verdict(self.verdict)

    def _on_struck(self, message: String) -> None:
        self.faults_struck = tuple(message.data.split(","))

    def _follow_cameras(self, node: Node) -> None:
        def on_camera_info(message: CameraInfo) -> None:
            self._intrinsics = intrinsics_of(message)

        node.create_subscription(CameraInfo, topics.CAMERA_INFO, on_camera_info, topics.NEWEST)
        for kind, topic in (
            (Image, topics.OVERVIEW),
            (Image, topics.IMAGE),
            (msg.Detections, topics.DETECTIONS),
        ):
            node.create_subscription(kind, topic, lambda m, t=topic: self._gather(t, m), 10)

    def _gather(self, topic: str, message: Any) -> None:
        """Show a scene when its two pictures and its detections have all come."""
        stamp_s = seconds_of(getattr(message, "header", message).stamp)
        scene = self._scenes.setdefault(stamp_s, {})
        scene[topic] = message
        if len(self._scenes) > PENDING_SCENES:
            del self._scenes[min(self._scenes)]
        if len(scene) == 3 and self._intrinsics and self.progress and self._spectators.on_scene:
            detections = detections_of(scene[topics.DETECTIONS])
            view = View(stamp_s, image_of(scene[topics.IMAGE]), self._intrinsics, detections)
            self._spectators.on_scene(image_of(scene[topics.OVERVIEW]), view, self.progress)


@contextmanager
def observing(spectators: Spectators) -> Iterator[Observer]:
    """Joins the domain that the environment names, and leaves signals to the caller."""
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = Node("observer", context=context, start_parameter_services=False)
        try:
            yield Observer(node, spectators)
        finally:
            node.destroy_node()
    finally:
        context.try_shutdown()
