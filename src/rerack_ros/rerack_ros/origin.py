"""Keeps the mission's start through a restart of the skills, as it decides the blocks' fronts.

The skills publish where the start is in the odom frame, and the tree's node holds on to that.
"""

from typing import Any

from rclpy.node import Node

from rerack_core.geometry import Pose
from rerack_core.records import record_of
from rerack_interfaces.msg import FloorPose
from rerack_ros import topics
from rerack_ros.messages.records import message_of
from rerack_ros.nodes import create_wall_timer
from rerack_skills.host import SkillHost

PERIOD_S = 0.5


def keep_origin(node: Node) -> None:
    """The tree's side. It publishes only once it has something to hand back."""
    publishers: list[Any] = []

    def keep(origin: FloorPose) -> None:
        if not publishers:
            publishers.append(node.create_publisher(FloorPose, topics.KEPT_ORIGIN, topics.LATCHED))
        publishers[0].publish(origin)

    node.create_subscription(FloorPose, topics.ORIGIN, keep, topics.LATCHED)


class SharedOrigin:
    """The skills' side. Their own start counts only if none is handed back to them."""

    def __init__(self, node: Node, host: SkillHost) -> None:
        self._node, self._host = node, host
        self._is_settled = False
        self._publisher = node.create_publisher(FloorPose, topics.ORIGIN, topics.LATCHED)
        self._kept = node.create_subscription(
            FloorPose, topics.KEPT_ORIGIN, self._take_back, topics.LATCHED
        )
        create_wall_timer(node, PERIOD_S, self._publish)

    def missing(self) -> list[str]:
        """What has yet to be heard."""
        is_awaited = not self._is_settled and self._node.count_publishers(self._kept.topic_name)
        return [f"the mission's start on {self._kept.topic_name}"] if is_awaited else []

    def _take_back(self, origin: FloorPose) -> None:
        if not self._is_settled:
            self._is_settled = True
            self._host.carry_on_from(record_of(origin, Pose))
            self._node.get_logger().info("carrying on from the mission's earlier start")

    def _publish(self) -> None:
        if self._host.has_had_a_goal and self._host.origin and not self.missing():
            self._is_settled = True
            self._publisher.publish(message_of(self._host.origin, FloorPose))
