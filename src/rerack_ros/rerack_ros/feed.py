"""A subscription to one sensor, whatever its publisher's quality of service."""

import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CompressedImage, Image

SILENCE_WARNING_S = 3.0

T = TypeVar("T")


class Feed(Generic[T]):
    """Keeps the latest message as `convert` gives it. Call `review` about once a second."""

    def __init__(
        self,
        node: Node,
        message_type: type,
        topic: str,
        convert: Callable[[Any], T],
        depth: int = 1,
    ) -> None:
        self._name, self.topic = topic, node.resolve_topic_name(topic)
        self.latest: T | None = None
        self._node, self._type, self._convert = node, message_type, convert
        self._depth, self._reliable = depth, False
        self._subscription = self._subscribe()
        self._heard_s, self._warned = time.monotonic(), False

    def review(self) -> None:
        """Follow the publishers, and warn once of a silence."""
        self.match_publishers()
        if time.monotonic() - self._heard_s > SILENCE_WARNING_S and not self._warned:
            self._warned = True
            self._node.get_logger().warning(
                f"nothing on {self.topic} for {SILENCE_WARNING_S:g} s. Check that its driver runs."
            )

    def match_publishers(self) -> None:
        """Take frames reliably if every publisher offers that."""
        # Best effort hears everyone but loses most images, so go reliable when all offer it.
        # Small messages are better lost than waited for.
        if self._type not in (Image, CompressedImage):
            return
        offers = self._node.get_publishers_info_by_topic(self.topic)
        reliable = {offer.qos_profile.reliability for offer in offers} == {
            ReliabilityPolicy.RELIABLE
        }
        if reliable != self._reliable:
            self._reliable, old = reliable, self._subscription
            self._subscription = self._subscribe()
            self._node.destroy_subscription(old)

    def _subscribe(self) -> Any:
        policy = ReliabilityPolicy.RELIABLE if self._reliable else ReliabilityPolicy.BEST_EFFORT
        qos = QoSProfile(depth=self._depth, reliability=policy)
        return self._node.create_subscription(self._type, self._name, self._receive, qos)

    def _receive(self, message: Any) -> None:
        self._heard_s, self._warned = time.monotonic(), False
        self.latest = self._convert(message)
