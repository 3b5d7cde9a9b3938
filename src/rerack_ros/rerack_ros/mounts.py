"""Where the sensors are on this very robot, as its transforms say."""

import importlib.util
import math
from typing import Any

from rclpy.node import Node
from rclpy.time import Time
from scipy.spatial.transform import Rotation

from rerack_core.body import Mounts
from rerack_core.geometry import Pose
from rerack_core.robot_model import robot_model
from rerack_ros import topics

LIDAR_FRAME, CAMERA_FRAME = "base_scan", "camera_rgb_optical_frame"


class MountListener:
    """`mounts` is None until a fixed transform has come. What those lack is ROBOTIS's."""

    def __init__(self, node: Node) -> None:
        self.mounts: Mounts | None = None
        if importlib.util.find_spec("tf2_ros") is None:
            return
        from tf2_msgs.msg import TFMessage
        from tf2_ros import Buffer

        self._buffer = Buffer()
        # Not a TransformListener, which would also follow every moving frame.
        node.create_subscription(TFMessage, topics.TF_STATIC, self._take, topics.FIXED_TRANSFORMS)

    def _take(self, message: Any) -> None:
        for transform in message.transforms:
            self._buffer.set_transform_static(transform, "tf_static")
        stock = robot_model().mounts
        # A scan's angles start from its frame's x, and an optical frame looks along its z.
        lidar, _ = self._find(LIDAR_FRAME, (1, 0, 0)) or (stock.lidar, 0.0)
        camera = self._find(CAMERA_FRAME, (0, 0, 1)) or (stock.camera, stock.camera_height_m)
        self.mounts = Mounts(lidar, *camera)

    def _find(self, frame: str, forward: tuple[int, int, int]) -> tuple[Pose, float] | None:
        """Its pose over the floor, and its height."""
        if not self._buffer.can_transform(topics.BASE_FRAME, frame, Time()):
            return None
        transform = self._buffer.lookup_transform(topics.BASE_FRAME, frame, Time()).transform
        at, turn = transform.translation, transform.rotation
        x, y, _ = Rotation.from_quat((turn.x, turn.y, turn.z, turn.w)).apply(forward)
        return Pose(at.x, at.y, math.atan2(y, x)), at.z
