"""The robot behind its ROS topics, simulated or real."""

from typing import Any

from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Imu, JointState, LaserScan
from std_msgs.msg import Float64
from trajectory_msgs.msg import JointTrajectory

from rerack_core.body import Command, Detector, Image, Intrinsics, JointStates, Readings, View
from rerack_core.errors import InputError
from rerack_core.hardware import LidarModel
from rerack_core.lens import undistorted
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS
from rerack_interfaces.msg import Detections
from rerack_ros import topics
from rerack_ros.detector_thread import DetectorThread
from rerack_ros.feed import Feed
from rerack_ros.messages import body as convert
from rerack_ros.messages import seconds_of
from rerack_ros.messages.frames import frame_source
from rerack_ros.mounts import MountListener
from rerack_ros.nodes import create_wall_timer, now_s

NEEDED_JOINTS = (*ARM_JOINTS, FINGER_JOINTS[0])
# A real camera sends 30 frames a second, but the map weighs its votes for about 5.
FRAME_GAP_S = 0.15
LENS_MODELS = ("plumb_bob", "rational_polynomial")


class RosBody:
    """Call `sense` and `act` in turn. Readings keep the stamps that their drivers gave them."""

    def __init__(
        self,
        node: Node,
        detector: Detector,
        compressed: bool = False,
        lidar: LidarModel | None = None,
        imu: bool = False,
    ) -> None:
        self._node = node
        self._positions: dict[str, float] = {}
        self._joint_stamps_s: dict[str, float] = {}
        self._frame_problem = ""
        self._distortion: tuple[float, ...] = ()
        frame_type, frame_topic, self._decode = frame_source(compressed)
        self._detector = DetectorThread(detector, self._report_reader)
        self._odometry = Feed(node, Odometry, topics.ODOMETRY, convert.odometry_of)
        self._scan = Feed(node, LaserScan, topics.SCAN, lambda scan: convert.scan_of(scan, lidar))
        self._gyro = Feed(node, Imu, topics.IMU, convert.gyro_of) if imu else None
        self._joints = Feed(node, JointState, topics.JOINT_STATES, self._merge_joints)
        self._intrinsics = Feed(node, CameraInfo, topics.CAMERA_INFO, self._take_calibration)
        self._frames: Feed[float] = Feed(node, frame_type, frame_topic, self._look)
        self._mounts = MountListener(node)
        self._velocity = node.create_publisher(Twist, topics.WANTED_VELOCITY, 1)
        self._arm = node.create_publisher(JointTrajectory, topics.ARM, 10)
        self._gripper = node.create_publisher(Float64, topics.GRIPPER, 10)
        self._detections = node.create_publisher(Detections, topics.DETECTIONS, 10)
        self._published_view: View | None = None
        self._moving = False
        create_wall_timer(node, 0.5, self._review_feeds)

    def sense(self) -> Readings:
        """The latest of each sensor."""
        view = self._detector.view
        if view is not None and view is not self._published_view:
            self._published_view = view
            self._detections.publish(convert.detections_message(view))
        return Readings(
            now_s(self._node),
            self._odometry.latest,
            self._scan.latest,
            view,
            self._joints.latest,
            self._mounts.mounts,
            self._gyro.latest if self._gyro else None,
        )

    def act(self, command: Command) -> None:
        """Publish a command."""
        velocity = command.linear_m_s, command.angular_rad_s
        # At rest, leave the watchdog's input to other sources.
        if any(velocity) or self._moving:
            self._velocity.publish(convert.twist_message(*velocity))
        self._moving = any(velocity)
        if command.arm is not None:
            self._arm.publish(convert.trajectory_message(command.arm))
        if command.gripper_m is not None:
            self._gripper.publish(Float64(data=float(command.gripper_m)))

    def missing(self) -> list[str]:
        """What has yet to be heard from, or to listen."""
        missing = [f"messages on {feed.topic}" for feed in self._feeds() if feed.latest is None]
        if self._positions and (absent := self._absent_joints()):
            missing.append(f"the positions of {', '.join(absent)}")
        if self._frames.latest is not None and self._detector.view is None:
            missing.append(f"a first frame read by the detector{self._frame_problem}")
        return missing + [
            f"a subscriber to {publisher.topic_name}"
            for publisher in (self._velocity, self._arm, self._gripper)
            if not publisher.get_subscription_count()
        ]

    def _feeds(self) -> list[Feed[Any]]:
        feeds = self._odometry, self._scan, self._joints, self._gyro, self._intrinsics, self._frames
        return [feed for feed in feeds if feed]

    def _take_calibration(self, message: CameraInfo) -> Intrinsics:
        is_opencvs = message.distortion_model in LENS_MODELS and len(message.d) in (5, 8)
        self._distortion = tuple(message.d) if is_opencvs else ()
        return convert.intrinsics_of(message)

    def _review_feeds(self) -> None:
        for feed in self._feeds():
            feed.review()

    def _merge_joints(self, message: JointState) -> JointStates | None:
        """Drivers may each report some of the joints. The whole is as old as its oldest part."""
        part = convert.joints_of(message)
        self._positions |= part.positions
        self._joint_stamps_s |= dict.fromkeys(part.positions, part.stamp_s)
        if self._absent_joints():
            return None
        stamp_s = min(self._joint_stamps_s[name] for name in NEEDED_JOINTS)
        return JointStates(stamp_s, dict(self._positions))

    def _absent_joints(self) -> list[str]:
        return [name for name in NEEDED_JOINTS if name not in self._positions]

    def _look(self, frame: Any) -> float:
        """Returns the stamp of the last frame that was not skipped."""
        stamp_s, last_s = seconds_of(frame.header.stamp), self._frames.latest
        if last_s is not None and 0 < stamp_s - last_s < FRAME_GAP_S:
            return last_s
        if (intrinsics := self._intrinsics.latest) is not None:
            try:
                image = _checked(self._decode(frame), intrinsics)
                image = undistorted(image, intrinsics, self._distortion)
                self._detector.show(stamp_s, image, intrinsics)
                self._frame_problem = ""
            except InputError as error:  # one bad frame is no reason to stop
                self._frame_problem = f" ({error})"
                self._node.get_logger().error(str(error), throttle_duration_sec=5)
        return stamp_s

    def _report_reader(self, error: Exception) -> None:
        self._node.get_logger().error(f"the detector failed: {error!r}", throttle_duration_sec=5)


def _checked(image: Image, intrinsics: Intrinsics) -> Image:
    """With the wrong intrinsics, every bearing and distance would be wrong."""
    if not intrinsics.focal > 0 or image.shape[:2] != (intrinsics.height, intrinsics.width):
        raise InputError(f"{topics.CAMERA_INFO} does not fit the frames. Calibrate the camera.")
    return image
