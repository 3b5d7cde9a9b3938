"""The port to a robot, real or simulated: what it senses and what it can be told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from rerack_core.geometry import Array, Pose
from rerack_core.hardware import LidarModel

Image = NDArray[np.uint8]  # rows x columns x RGB


class Box(NamedTuple):
    """Pixels, from the image's top left corner."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Detection:
    """One thing that a detector has found in a frame."""

    label: str  # a digit ("3") or a colour ("red")
    confidence: float
    box: Box


@dataclass(frozen=True)
class Guess:
    """What may be in a box. Whatever the probabilities lack of 1 is for "none of these"."""

    box: Box
    chances: Mapping[str, float]  # by label


class Detector(Protocol):
    """Finds props in an RGB frame."""

    def __call__(self, image: Image, /) -> list[Detection]: ...


@runtime_checkable
class GuessingDetector(Detector, Protocol):
    """A detector that also tells what it is unsure of."""

    def look(self, image: Image, /) -> tuple[list[Detection], list[Guess]]:
        """The same detections, and the class probabilities behind sure and unsure readings."""


class Intrinsics(NamedTuple):
    """A pinhole camera, in pixels."""

    width: int
    height: int
    focal: float
    centre_x: float
    centre_y: float


@dataclass(frozen=True)
class View:
    """One camera frame and what the detector found in it."""

    stamp_s: float
    image: Image
    intrinsics: Intrinsics
    detections: list[Detection]
    guesses: Sequence[Guess] = ()

    @classmethod
    def through(
        cls, detector: Detector, stamp_s: float, image: Image, intrinsics: Intrinsics
    ) -> "View":
        """Run the detector on a frame."""
        if isinstance(detector, GuessingDetector):
            return cls(stamp_s, image, intrinsics, *detector.look(image))
        detections = detector(image)
        guesses = [Guess(found.box, {found.label: found.confidence}) for found in detections]
        return cls(stamp_s, image, intrinsics, detections, guesses)


@dataclass(frozen=True)
class Scan:
    """A lidar sweep as the driver gave it, with any zeros, NaNs and infinities."""

    stamp_s: float
    angles: Array
    ranges: Array
    range_min_m: float
    range_max_m: float
    model: LidarModel | None = None  # of a real lidar; any other scan is taken as one instant


@dataclass(frozen=True)
class Odometry:
    """The base's pose in the odom frame, and its velocity."""

    stamp_s: float
    pose: Pose
    linear_m_s: float
    angular_rad_s: float


@dataclass(frozen=True)
class Gyro:
    """How fast the base turns, by its IMU."""

    stamp_s: float
    angular_rad_s: float


@dataclass(frozen=True)
class JointStates:
    """Radians or metres, by joint."""

    stamp_s: float
    positions: dict[str, float]


@dataclass(frozen=True)
class Mounts:
    """Where the sensors are on the robot, in base_footprint."""

    lidar: Pose
    camera: Pose
    camera_height_m: float


@dataclass(frozen=True)
class Readings:
    """The latest of each sensor, or None before its first message."""

    time_s: float
    odometry: Odometry | None
    scan: Scan | None
    view: View | None
    joints: JointStates | None
    mounts: Mounts | None = None  # if the robot tells them; otherwise the URDF's hold
    gyro: Gyro | None = None  # with one, the skills go by it and the wheels, and not by `odometry`


@dataclass(frozen=True)
class ArmTrajectory:
    """Positions of ARM_JOINTS, a row for each time. Times count from the moment it is sent."""

    times_s: Array
    positions: Array

    def at(self, time_s: float) -> Array:
        """The joints' positions then, held before the start and after the end."""
        return np.array([np.interp(time_s, self.times_s, joint) for joint in self.positions.T])


@dataclass(frozen=True)
class Command:
    """The default stands still. An arm or gripper of None carries on with its last order."""

    linear_m_s: float = 0.0
    angular_rad_s: float = 0.0
    arm: ArmTrajectory | None = None
    gripper_m: float | None = None  # position of gripper_left_joint
