"""The odometry as a transform, which ROBOTIS's drive controller also gives."""

from geometry_msgs.msg import TransformStamped
from nav_msgs.msg import Odometry
from rclpy.node import Node

from rerack_ros import topics
from rerack_ros.nodes import needing


class OdometryTransform:
    """Follows one message, which its owner fills in place."""

    def __init__(self, node: Node, odometry: Odometry) -> None:
        with needing("ros-humble-tf2-msgs"):
            from tf2_msgs.msg import TFMessage
        stamped = TransformStamped(header=odometry.header, child_frame_id=odometry.child_frame_id)
        stamped.transform.rotation = odometry.pose.pose.orientation
        self._position, self._translation = (
            odometry.pose.pose.position,
            stamped.transform.translation,
        )
        self._message = TFMessage(transforms=[stamped])
        self._output = node.create_publisher(TFMessage, topics.TF, 10)

    def publish(self) -> None:
        self._translation.x, self._translation.y = self._position.x, self._position.y
        self._output.publish(self._message)
