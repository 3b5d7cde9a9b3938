"""Tells a viewer what the robot sees and intends."""

import array
import math
from collections.abc import Iterator

import cv2

from rerack_core.body import Readings, Scan, View
from rerack_core.evidence import Snapshot, Surroundings
from rerack_core.geometry import Pose
from rerack_skills.robot import Robot

PERIOD_S = 0.2  # one scan
SCAN_LIFE_S = 1.0  # an older scan is not shown, so that an outage can be seen
JPEG_QUALITY = 70


class Telemetry:
    """Makes a snapshot of each frame, and the map a few times a second."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._told_s = -math.inf

    def news(self, robot: Robot, readings: Readings) -> Iterator[Snapshot | Surroundings]:
        """Call after each step of the skills."""
        if readings.view and readings.view is not self._view:
            self._view = readings.view
            yield _snapshot(readings.view)
        if abs(readings.time_s - self._told_s) >= PERIOD_S - 1e-6:
            self._told_s = readings.time_s
            yield _surroundings(robot, readings)


def _snapshot(view: View) -> Snapshot:
    picture = cv2.cvtColor(view.image, cv2.COLOR_RGB2BGR)
    _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
    return Snapshot(view.stamp_s, jpeg.tobytes(), *view.intrinsics, tuple(view.detections))


def _surroundings(robot: Robot, readings: Readings) -> Surroundings:
    sweep = robot.world.sweep
    scan = _mapped_scan(robot, readings)
    return Surroundings(
        stamp_s=readings.time_s,
        belief=robot.belief(),
        route=tuple(Pose(x, y) for x, y in robot.route.tolist()),
        gripper=robot.pose.compose(Pose(*robot.gripper_point[:2].tolist())),
        joints=(*robot.arm_joints.tolist(), robot.finger_m),
        lidar=robot.world.odometry_frame.compose(sweep.lidar) if sweep else robot.pose,
        first_angle_rad=float(scan.angles[0]) if scan else 0.0,
        angle_step_rad=float(scan.angles[1] - scan.angles[0]) if scan else 0.0,
        range_min_m=scan.range_min_m if scan else 0.0,
        range_max_m=scan.range_max_m if scan else 0.0,
        ranges=array.array("f", scan.ranges.tolist() if scan else ()),
        load_width_m=robot.load.width_m if robot.load else 0.0,
    )


def _mapped_scan(robot: Robot, readings: Readings) -> Scan | None:
    """The scan that the map last took in, while it is fresh."""
    scan = robot.world.sweep.scan if robot.world.sweep else None
    is_fresh = scan and readings.time_s - scan.stamp_s < SCAN_LIFE_S and len(scan.angles) > 1
    return scan if is_fresh else None
