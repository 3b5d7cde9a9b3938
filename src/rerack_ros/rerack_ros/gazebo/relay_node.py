"""Stands in for ros_gz_bridge where that is not installed, through Gazebo's Python bindings."""

from pathlib import Path
from typing import Any

from gz import transport14

from rerack_ros.gazebo.conversions import TO_GAZEBO, TO_ROS, stamp_ns
from rerack_ros.gazebo.table import TOPIC_TABLE, Route, Throttle, read_routes
from rerack_ros.nodes import RerackNode, run

QUEUE = 10  # ros_gz_bridge's


class RelayNode(RerackNode):
    """Passes on each topic of the table."""

    def __init__(self) -> None:
        super().__init__("relay")
        self._gazebo = transport14.Node()
        for route in read_routes(Path(self.settings["config_file"] or TOPIC_TABLE)):
            (self._relay_to_ros if route.to_ros else self._relay_to_gazebo)(route)

    def halt(self) -> None:
        for topic in self._gazebo.subscribed_topics():
            self._gazebo.unsubscribe(topic)

    def _relay_to_ros(self, route: Route) -> None:
        ros_type, gz_type, convert = TO_ROS[route.gz_type]
        publisher = self.create_publisher(ros_type, route.ros_topic, QUEUE)
        throttle = Throttle(route.max_rate_hz) if route.max_rate_hz else None

        def forward(message: Any) -> None:
            if throttle is None or throttle.passes(stamp_ns(message)):
                publisher.publish(convert(message))

        self._gazebo.subscribe(gz_type, route.gz_topic, forward)

    def _relay_to_gazebo(self, route: Route) -> None:
        ros_type, gz_type, convert = TO_GAZEBO[route.gz_type]
        publisher = self._gazebo.advertise(route.gz_topic, gz_type)
        self.create_subscription(
            ros_type, route.ros_topic, lambda message: publisher.publish(convert(message)), QUEUE
        )


def main() -> None:
    """The node's whole process."""
    run(RelayNode)


if __name__ == "__main__":
    main()
