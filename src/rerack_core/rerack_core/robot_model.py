"""The robot's geometry and limits, read from its URDF and the specifications beside it."""

import functools
import math
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import yaml

import rerack_config
from rerack_core.body import Mounts
from rerack_core.geometry import Array, Pose, Rectangle

ARM_JOINTS = ("joint1", "joint2", "joint3", "joint4")
FINGER_JOINTS = ("gripper_left_joint", "gripper_right_joint")
WHEEL_JOINTS = ("wheel_left_joint", "wheel_right_joint")

Velocity = tuple[float, float]  # linear and angular


@dataclass(frozen=True)
class Joint:
    """One joint of the URDF."""

    parent: str
    child: str
    origin: Array
    lower: float
    upper: float
    max_speed: float
    max_effort: float


@dataclass(frozen=True)
class Drive:
    """The base's wheels and limits."""

    wheel_radius_m: float
    wheel_separation_m: float
    wheel_speed_m_s: float
    linear_accel_m_s2: float
    angular_accel_rad_s2: float
    command_timeout_s: float

    @property
    def turn_speed_rad_s(self) -> float:
        """The fastest turn on the spot."""
        return 2 * self.wheel_speed_m_s / self.wheel_separation_m

    def wheel_speeds(self, linear: float, angular: float) -> tuple[float, float]:
        """Left and right, in metres a second."""
        offset = angular * self.wheel_separation_m / 2
        return linear - offset, linear + offset

    def limited(self, linear: float, angular: float) -> tuple[float, float]:
        """The same arc, slowed until both wheels are within their limit."""
        fastest = max(map(abs, self.wheel_speeds(linear, angular)))
        scale = self.wheel_speed_m_s / max(fastest, self.wheel_speed_m_s)
        return linear * scale, angular * scale

    def ramped(self, velocity: Velocity, wanted: Velocity, period_s: float) -> Velocity:
        """As near to `wanted` as the limits on acceleration allow within the period."""
        return (
            _towards(velocity[0], wanted[0], self.linear_accel_m_s2 * period_s),
            _towards(velocity[1], wanted[1], self.angular_accel_rad_s2 * period_s),
        )


@dataclass(frozen=True)
class OdometrySpec:
    """The odometry's rate and errors."""

    rate_hz: float
    scale_error: float
    noise: float


@dataclass(frozen=True)
class CameraSpec:
    """The camera's frames and lens."""

    width: int
    height: int
    rate_hz: float
    horizontal_fov_rad: float
    noise: float

    @property
    def focal_px(self) -> float:
        """The focal length, in pixels."""
        return self.width / 2 / math.tan(self.horizontal_fov_rad / 2)


@dataclass(frozen=True)
class LidarSpec:
    """The lidar's beams, range and noise."""

    beams: int
    rate_hz: float
    range_min_m: float
    range_max_m: float
    resolution_m: float
    noise_m: float


@dataclass(frozen=True)
class RobotModel:
    """All that is known of the robot before it runs."""

    joints: dict[str, Joint]
    footprint: Rectangle  # base, wheels and camera, in base_footprint
    arm_outline: Rectangle  # with every joint at zero, as a simulation starts
    drive: Drive
    odometry: OdometrySpec
    camera: CameraSpec
    lidar: LidarSpec

    @property
    def mounts(self) -> Mounts:
        """The sensors' places, as ROBOTIS builds the robot."""
        lidar, camera = (
            self.position_of(link).tolist() for link in ("base_scan", "camera_rgb_frame")
        )
        return Mounts(Pose(*lidar[:2]), Pose(*camera[:2]), camera[2])

    def position_of(self, link: str) -> Array:
        """A link's origin in base_footprint with every joint at zero."""
        return _position_of(link, self.joints)


@functools.cache
def robot_model() -> RobotModel:
    """From the URDF and specs.yaml."""
    urdf = ElementTree.parse(rerack_config.ROBOT_URDF).getroot()
    specs = yaml.safe_load(rerack_config.ROBOT_SPECS.read_bytes())
    joints = {joint.attrib["name"]: _read_joint(joint) for joint in urdf.findall("joint")}
    wheel = "link[@name='wheel_left_link']/collision/geometry/cylinder"
    separation = float(2 * joints["wheel_left_joint"].origin[1])
    back, _ = _extent_along_x(urdf, "base_link", joints)
    _, front = _extent_along_x(urdf, "camera_link", joints)
    width = separation + float(_attribute(urdf, wheel, "length"))
    _, fingertips = _extent_along_x(urdf, "gripper_left_link", joints)
    hand_width = float(
        urdf.findall("link[@name='link5']/collision/geometry/box")[-1].attrib["size"].split()[1]
    )
    return RobotModel(
        joints=joints,
        footprint=Rectangle(Pose((front + back) / 2), front - back, width),
        arm_outline=Rectangle(Pose(fingertips / 2), fingertips, hand_width),
        drive=Drive(float(_attribute(urdf, wheel, "radius")), separation, **specs["drive"]),
        odometry=OdometrySpec(**specs["odometry"]),
        camera=CameraSpec(**specs["camera"]),
        lidar=LidarSpec(**specs["lidar"]),
    )


def _towards(value: float, target: float, step: float) -> float:
    return value + max(-step, min(step, target - value))


def _attribute(element: ElementTree.Element, path: str, name: str) -> str:
    return element.findall(path)[0].attrib[name]


def _vector(element: ElementTree.Element, path: str, name: str) -> Array:
    return np.array(_attribute(element, path, name).split(), dtype=float)


def _read_joint(joint: ElementTree.Element) -> Joint:
    limit = next((limit.attrib for limit in joint.findall("limit")), {})
    return Joint(
        parent=_attribute(joint, "parent", "link"),
        child=_attribute(joint, "child", "link"),
        origin=_vector(joint, "origin", "xyz"),
        lower=float(limit.get("lower", -math.inf)),
        upper=float(limit.get("upper", math.inf)),
        max_speed=float(limit.get("velocity", math.inf)),
        max_effort=float(limit.get("effort", math.inf)),
    )


def _position_of(link: str, joints: dict[str, Joint]) -> Array:
    # Only joints at the tips of the tree are rotated, so the offsets simply add.
    for joint in joints.values():
        if joint.child == link:
            return _position_of(joint.parent, joints) + joint.origin
    return np.zeros(3)


def _extent_along_x(
    urdf: ElementTree.Element, link: str, joints: dict[str, Joint]
) -> tuple[float, float]:
    shape = f"link[@name='{link}']/collision"
    middle = _position_of(link, joints)[0] + _vector(urdf, f"{shape}/origin", "xyz")[0]
    half = _vector(urdf, f"{shape}/geometry/box", "size")[0] / 2
    return float(middle - half), float(middle + half)
