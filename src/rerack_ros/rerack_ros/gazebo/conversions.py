"""Gazebo's messages as ROS's and back, field for field as ros_gz_bridge has them."""

import array
from collections.abc import Callable
from typing import Any, NamedTuple

from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist
from gz.msgs11 import (
    camera_info_pb2,
    contacts_pb2,
    double_pb2,
    image_pb2,
    joint_trajectory_pb2,
    laserscan_pb2,
    model_pb2,
    odometry_pb2,
    twist_pb2,
)
from nav_msgs.msg import Odometry
from sensor_msgs.msg import CameraInfo, Image, JointState, LaserScan
from std_msgs.msg import Float64, Header
from trajectory_msgs.msg import JointTrajectory

from rerack_ros.gazebo.contacts import Contact, Contacts


class Conversion(NamedTuple):
    """Between one ROS type and one of Gazebo's."""

    ros_type: Any
    gz_type: Any
    convert: Callable[[Any], Any]


def stamp_ns(message: Any) -> int:
    """Of one of Gazebo's messages."""
    stamp = message.header.stamp
    return stamp.sec * 10**9 + stamp.nsec


def _label(message: Any, key: str) -> str:
    return next((item.value[0] for item in message.header.data if item.key == key), "")


def _header(message: Any) -> Header:
    stamp = Time(sec=message.header.stamp.sec, nanosec=message.header.stamp.nsec)
    return Header(stamp=stamp, frame_id=_label(message, "frame_id"))


def _copy(source: Any, target: Any, fields: str = "xyz") -> None:
    for field in fields:
        setattr(target, field, getattr(source, field))


def _joint_states(model: Any) -> JointState:
    axes = [joint.axis1 for joint in model.joint]
    return JointState(
        header=_header(model),
        name=[joint.name for joint in model.joint],
        position=array.array("d", [axis.position for axis in axes]),
        velocity=array.array("d", [axis.velocity for axis in axes]),
        effort=array.array("d", [axis.force for axis in axes]),
    )


def _scan(scan: Any) -> LaserScan:
    return LaserScan(
        header=_header(scan),
        angle_min=scan.angle_min,
        angle_max=scan.angle_max,
        angle_increment=scan.angle_step,
        range_min=scan.range_min,
        range_max=scan.range_max,
        ranges=array.array("f", scan.ranges),
    )


def _image(image: Any) -> Image:
    return Image(
        header=_header(image),
        height=image.height,
        width=image.width,
        encoding={image_pb2.RGB_INT8: "rgb8"}[image.pixel_format_type],
        step=image.step,
        data=array.array("B", image.data),  # any other type is checked byte by byte
    )


def _camera_info(info: Any) -> CameraInfo:
    return CameraInfo(
        header=_header(info),
        height=info.height,
        width=info.width,
        distortion_model="plumb_bob",
        d=list(info.distortion.k),
        k=list(info.intrinsics.k),
        r=list(info.rectification_matrix),
        p=list(info.projection.p),
    )


def _odometry(odometry: Any) -> Odometry:
    message = Odometry(header=_header(odometry), child_frame_id=_label(odometry, "child_frame_id"))
    _copy(odometry.pose.position, message.pose.pose.position)
    _copy(odometry.pose.orientation, message.pose.pose.orientation, "xyzw")
    _copy(odometry.twist.linear, message.twist.twist.linear)
    _copy(odometry.twist.angular, message.twist.twist.angular)
    return message


def _contacts(contacts: Any) -> Contacts:
    message = Contacts(header=_header(contacts))
    for contact in contacts.contact:
        pair = Contact()
        pair.collision1.name = contact.collision1.name
        pair.collision2.name = contact.collision2.name
        message.contacts.append(pair)
    return message


def _twist(message: Twist) -> Any:
    twist = twist_pb2.Twist()
    _copy(message.linear, twist.linear)
    _copy(message.angular, twist.angular)
    return twist


def _trajectory(message: JointTrajectory) -> Any:
    trajectory = joint_trajectory_pb2.JointTrajectory(joint_names=message.joint_names)
    for point in message.points:
        time = {"sec": point.time_from_start.sec, "nsec": point.time_from_start.nanosec}
        trajectory.points.add(
            positions=point.positions, velocities=point.velocities, time_from_start=time
        )
    return trajectory


def _double(message: Float64) -> Any:
    return double_pb2.Double(data=message.data)


def _by_gz_type(*conversions: Conversion) -> dict[str, Conversion]:
    return {conversion.gz_type.DESCRIPTOR.full_name: conversion for conversion in conversions}


TO_ROS = _by_gz_type(
    Conversion(JointState, model_pb2.Model, _joint_states),
    Conversion(LaserScan, laserscan_pb2.LaserScan, _scan),
    Conversion(Image, image_pb2.Image, _image),
    Conversion(CameraInfo, camera_info_pb2.CameraInfo, _camera_info),
    Conversion(Odometry, odometry_pb2.Odometry, _odometry),
    Conversion(Contacts, contacts_pb2.Contacts, _contacts),
)
TO_GAZEBO = _by_gz_type(
    Conversion(Twist, twist_pb2.Twist, _twist),
    Conversion(JointTrajectory, joint_trajectory_pb2.JointTrajectory, _trajectory),
    Conversion(Float64, double_pb2.Double, _double),
)
