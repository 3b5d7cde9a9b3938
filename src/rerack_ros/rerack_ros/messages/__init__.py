"""Conversions between rerack_core's types and ROS messages."""

import struct

from builtin_interfaces.msg import Time


def seconds_of(stamp: Time) -> float:
    """A stamp as a number."""
    return stamp.sec + stamp.nanosec / 1e9


def stamp_of(time_s: float) -> Time:
    """A number as a stamp."""
    sec, nanosec = divmod(round(time_s * 1e9), 10**9)
    return Time(sec=sec, nanosec=nanosec)


def header_stamp_ns(serialized: bytes) -> int:
    """Of a message that starts with a header, without the cost of reading the rest."""
    sec, nanosec = struct.unpack_from("<iI" if serialized[1] & 1 else ">iI", serialized, 4)
    return sec * 10**9 + nanosec
