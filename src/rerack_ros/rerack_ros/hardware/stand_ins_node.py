"""A lidar and a camera for ROBOTIS's fake hardware, which has none. They show an empty room."""

import array
import math
from typing import Any

import cv2
import numpy as np
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, LaserScan

from rerack_core.geometry import Pose
from rerack_core.robot_model import robot_model
from rerack_ros import topics
from rerack_ros.messages.body import odometry_of
from rerack_ros.nodes import RerackNode, run

ROOM_RADIUS_M = 2.5  # round the odometry's origin
RATE_HZ = 6.0
# Like an LDS-02, it varies its count of beams, loses some, and claims a range that it lacks.
BEAMS, LOST_SHARE, CLAIMED_RANGE_M = (230, 260), 0.1, 100.0
GREY = 128


class StandInsNode(RerackNode):
    """Publishes on the real sensors' topics."""

    def __init__(self, **options: Any) -> None:
        super().__init__("stand_ins", **options)
        self._pose, self._rng = Pose(), np.random.default_rng(0)
        self.create_subscription(Odometry, topics.ODOMETRY, self._on_odometry, topics.NEWEST)
        if self.settings["lidar"]:
            self._scans = self.create_publisher(LaserScan, topics.SCAN, qos_profile_sensor_data)
            self.create_timer(1 / RATE_HZ, self._scan)
        if self.settings["camera"]:
            self._frames = [
                (self.create_publisher(type(message), topic, 1), message)
                for topic, message in _camera_messages().items()
            ]
            self.create_timer(1 / RATE_HZ, self._look)

    def _on_odometry(self, message: Odometry) -> None:
        self._pose = odometry_of(message).pose

    def _scan(self) -> None:
        beams = int(self._rng.integers(*BEAMS))
        lidar = self._pose.compose(Pose(*robot_model().position_of("base_scan")[:2]))
        off_centre_m, bearing = lidar.polar((0, 0))
        angles = np.linspace(0, math.tau, beams, endpoint=False) - bearing
        beyond = ROOM_RADIUS_M**2 - (off_centre_m * np.sin(angles)) ** 2
        ranges = off_centre_m * np.cos(angles) + np.sqrt(beyond.clip(0))
        is_lost = self._rng.random(beams) < LOST_SHARE
        ranges[is_lost] = self._rng.choice((0.0, math.nan), is_lost.sum())
        step = math.tau / beams
        message = LaserScan(
            angle_increment=step,
            angle_max=math.tau - step,
            range_max=CLAIMED_RANGE_M,
            ranges=array.array("f", ranges.tolist()),
        )
        self._send(self._scans, message, "base_scan")

    def _look(self) -> None:
        for publisher, message in self._frames:
            self._send(publisher, message, "camera_rgb_optical_frame")

    def _send(self, publisher: Any, message: Any, frame: str) -> None:
        message.header.stamp, message.header.frame_id = self.get_clock().now().to_msg(), frame
        publisher.publish(message)


def _camera_messages() -> dict[str, Any]:
    spec = robot_model().camera
    size = {"width": spec.width, "height": spec.height}
    picture = np.full((spec.height, spec.width, 3), GREY, np.uint8)
    raw, jpeg = (
        array.array("B", data.tobytes()) for data in (picture, cv2.imencode(".jpg", picture)[1])
    )
    k = [spec.focal_px, 0.0, spec.width / 2, 0.0, spec.focal_px, spec.height / 2, 0.0, 0.0, 1.0]
    return {
        topics.CAMERA_INFO: CameraInfo(k=k, **size),
        topics.IMAGE: Image(encoding="rgb8", step=3 * spec.width, data=raw, **size),
        f"{topics.IMAGE}/compressed": CompressedImage(format="jpeg", data=jpeg),
    }


def main() -> None:
    """The node's whole process."""
    run(StandInsNode)


if __name__ == "__main__":
    main()
