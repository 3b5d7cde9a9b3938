"""What the probe has seen of a graph, in plain values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rerack_core.body import Intrinsics, Scan


class Endpoint(NamedTuple):
    """A publisher or a subscriber."""

    node: str
    type_name: str
    is_reliable: bool


@dataclass
class Topic:
    """Who is on a topic, and its latest messages' stamps."""

    name: str
    publishers: list[Endpoint] = field(default_factory=list)
    subscribers: list[Endpoint] = field(default_factory=list)  # other than the probe
    stamps_s: list[float] = field(default_factory=list)
    ages_s: list[float] = field(default_factory=list)  # on arrival, by the robot's clock
    frame: str = ""


@dataclass
class Observation:
    """All that the checks go by."""

    is_simulated: bool
    # By role: odometry, joints, lidar, camera, intrinsics, clock, base, arm and gripper.
    topics: dict[str, Topic]
    joint_names: set[str] = field(default_factory=set)
    scan: Scan | None = None
    intrinsics: Intrinsics | None = None
    image_size: tuple[int, int] | None = None  # width and height
    image_problem: str = ""
    parents: dict[str, str] | None = None  # of each frame; None without tf2_msgs
    controllers: dict[str, str] | None = None  # their states; None until the manager answers
