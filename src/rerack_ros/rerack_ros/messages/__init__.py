"""Conversions between rerack_core's types and ROS messages."""

from builtin_interfaces.msg import Time


def seconds_of(stamp: Time) -> float:
    return stamp.sec + stamp.nanosec / 1e9


def stamp_of(time_s: float) -> Time:
    sec, nanosec = divmod(round(time_s * 1e9), 10**9)
    return Time(sec=sec, nanosec=nanosec)
