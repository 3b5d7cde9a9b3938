"""Sensors for ROBOTIS's fake hardware, as awkward as real ones. Run with: lidar, camera or both."""

import array
import contextlib
import math
import random
import sys

import cv2
import numpy as np
import rclpy
from rclpy.executors import ExternalShutdownException
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CameraInfo, CompressedImage, LaserScan


def scan():
    """An LDS-02 in a round room: a count of beams that varies, and gaps."""
    beams = random.randint(230, 260)
    ranges = [random.choice((2.5,) * 18 + (0.0, math.nan)) for _ in range(beams)]
    message = LaserScan(angle_increment=math.tau / beams, range_max=100.0, ranges=ranges)
    message.angle_max = math.tau - message.angle_increment
    message.header.frame_id = "base_scan"
    return message


def main():
    rclpy.init()
    node = rclpy.create_node("stand_ins")

    def publish(topic, rate_hz, make):
        publisher = node.create_publisher(type(make()), topic, qos_profile_sensor_data)

        def send():
            message = make()
            message.header.stamp = node.get_clock().now().to_msg()
            publisher.publish(message)

        node.create_timer(1 / rate_hz, send)

    if "lidar" in sys.argv:
        publish("/scan", 6, scan)
    if "camera" in sys.argv:
        jpeg = cv2.imencode(".jpg", np.full((480, 640, 3), 128, np.uint8))[1].tobytes()
        frame = CompressedImage(format="jpeg", data=array.array("B", jpeg))
        k = [530.0, 0.0, 320.0, 0.0, 530.0, 240.0, 0.0, 0.0, 1.0]
        publish("/camera/image_raw/compressed", 15, lambda: frame)
        publish("/camera/camera_info", 15, lambda: CameraInfo(width=640, height=480, k=k))
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)


if __name__ == "__main__":
    main()
