"""The robot's readings and commands."""

import math

import numpy as np
from builtin_interfaces.msg import Duration
from geometry_msgs.msg import Twist
from nav_msgs import msg as nav
from sensor_msgs import msg as sensor
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from rerack_core.body import (
    ArmTrajectory,
    Box,
    Detection,
    Gyro,
    Image,
    Intrinsics,
    JointStates,
    Odometry,
    Scan,
    View,
)
from rerack_core.errors import InputError
from rerack_core.geometry import Pose
from rerack_core.hardware import LidarModel
from rerack_core.robot_model import ARM_JOINTS
from rerack_interfaces import msg
from rerack_ros.messages import seconds_of, stamp_of

# A pixel's length, and the step through its first three bytes that gives red, green and blue.
_ENCODINGS = {"rgb8": (3, 1), "bgr8": (3, -1), "rgba8": (4, 1), "bgra8": (4, -1)}
# The LDS-02's reach. Its driver claims 100 m, and then far things would seem to be absent.
LONGEST_RANGE_M = 8.0


def scan_of(message: sensor.LaserScan, model: LidarModel | None = None) -> Scan:
    """Read it from its message."""
    ranges = np.array(message.ranges, dtype=float)
    angles = message.angle_min + message.angle_increment * np.arange(len(ranges))
    stamp_s = seconds_of(message.header.stamp)
    limits_m = message.range_min, min(message.range_max, LONGEST_RANGE_M)
    return Scan(stamp_s, angles, ranges, *limits_m, model)


def gyro_of(message: sensor.Imu) -> Gyro | None:
    """Read it from its message. ros2_control sends NaN until the IMU has answered."""
    turning = message.angular_velocity.z
    return Gyro(seconds_of(message.header.stamp), turning) if math.isfinite(turning) else None


def odometry_of(message: nav.Odometry) -> Odometry:
    """Read it from its message."""
    position, q = message.pose.pose.position, message.pose.pose.orientation
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y**2 + q.z**2))
    twist, stamp_s = message.twist.twist, seconds_of(message.header.stamp)
    return Odometry(stamp_s, Pose(position.x, position.y, yaw), twist.linear.x, twist.angular.z)


def fill_odometry(message: nav.Odometry, odometry: Odometry) -> None:
    """In place, because making this message costs more than sending it."""
    message.header.stamp = stamp_of(odometry.stamp_s)
    pose, twist = message.pose.pose, message.twist.twist
    pose.position.x, pose.position.y, yaw = map(float, odometry.pose)
    pose.orientation.z, pose.orientation.w = math.sin(yaw / 2), math.cos(yaw / 2)
    twist.linear.x, twist.angular.z = odometry.linear_m_s, odometry.angular_rad_s


def joints_of(message: sensor.JointState) -> JointStates:
    """Read it from its message."""
    pairs = zip(message.name, message.position, strict=False)
    positions = {name: position for name, position in pairs if math.isfinite(position)}
    return JointStates(seconds_of(message.header.stamp), positions)


def image_of(message: sensor.Image) -> Image:
    """Read it from its message."""
    if message.encoding not in _ENCODINGS:
        raise InputError(f"the camera sends {message.encoding}. Set its driver to rgb8 or bgr8.")
    depth, order = _ENCODINGS[message.encoding]
    if len(message.data) != message.height * message.step or message.step < depth * message.width:
        raise InputError("the camera sent a frame whose data does not fit its size")
    rows = np.frombuffer(message.data, np.uint8).reshape(message.height, message.step)
    pixels = rows[:, : depth * message.width].reshape(message.height, message.width, depth)
    return np.ascontiguousarray(pixels[..., :3][..., ::order])


def intrinsics_of(message: sensor.CameraInfo) -> Intrinsics:
    """Read it from its message."""
    focal, _, centre_x, _, _, centre_y, *_ = map(float, message.k)
    return Intrinsics(message.width, message.height, focal, centre_x, centre_y)


def detections_message(view: View) -> msg.Detections:
    """The message that carries it."""
    detections = [
        msg.Detection(label=d.label, confidence=float(d.confidence), box=list(map(int, d.box)))
        for d in view.detections
    ]
    return msg.Detections(stamp=stamp_of(view.stamp_s), detections=detections)


def detections_of(message: msg.Detections) -> list[Detection]:
    """Read it from its message."""
    return [Detection(d.label, d.confidence, Box(*map(int, d.box))) for d in message.detections]


def twist_message(linear_m_s: float, angular_rad_s: float) -> Twist:
    """The message that carries it."""
    message = Twist()
    message.linear.x, message.angular.z = float(linear_m_s), float(angular_rad_s)
    return message


def trajectory_of(message: JointTrajectory) -> ArmTrajectory:
    """Raises ValueError unless every point has a position for each of the arm's joints."""
    columns = [message.joint_names.index(name) for name in ARM_JOINTS]
    positions = np.array([point.positions for point in message.points], dtype=float)
    times_s = np.array([seconds_of(point.time_from_start) for point in message.points])
    shaped = positions.reshape(len(times_s), len(message.joint_names))
    return ArmTrajectory(times_s, shaped[:, columns])


def trajectory_message(trajectory: ArmTrajectory) -> JointTrajectory:
    """With no stamp, so that it starts on arrival, and at rest at its end."""
    times_s, positions = trajectory.times_s, trajectory.positions
    velocities = np.zeros(positions.shape)
    if len(times_s) > 2:
        velocities[:-1] = np.gradient(positions, times_s, axis=0)[:-1]
    points = [
        JointTrajectoryPoint(
            positions=position.tolist(),
            velocities=velocity.tolist(),
            time_from_start=Duration(sec=stamp.sec, nanosec=stamp.nanosec),
        )
        for stamp, position, velocity in zip(
            map(stamp_of, times_s.tolist()), positions, velocities, strict=True
        )
    ]
    return JointTrajectory(joint_names=list(ARM_JOINTS), points=points)
