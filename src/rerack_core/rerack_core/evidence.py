"""What the robot shows a viewer. Each class has a ROS 2 message of the same name and fields."""

import array
from dataclasses import dataclass
from functools import cached_property

from rerack_core.body import Detection
from rerack_core.geometry import Pose
from rerack_core.policy import Policy
from rerack_core.skill import Belief
from rerack_core.task import Move, Task


@dataclass(frozen=True)
class Snapshot:
    """A camera frame as the detector read it, with the camera's intrinsics."""

    stamp_s: float
    jpeg: bytes
    width: int
    height: int
    focal: float
    centre_x: float
    centre_y: float
    detections: tuple[Detection, ...]


@dataclass(frozen=True)
class Surroundings:
    """What the skills know and intend, in the map frame."""

    stamp_s: float
    belief: Belief
    route: tuple[Pose, ...]  # empty while none is followed
    gripper: Pose
    joints: tuple[float, ...]  # the arm's, and the driven finger
    lidar: Pose  # where it was for this scan
    first_angle_rad: float
    angle_step_rad: float
    range_min_m: float
    range_max_m: float
    ranges: array.array  # type: ignore[type-arg]  # float32; empty while the lidar is silent
    load_width_m: float  # of what is held, or 0


@dataclass(frozen=True)
class QValues:
    """A Q table with its task, as the cells that are not 0."""

    colors: tuple[str, ...]
    labels: tuple[int, ...]
    states: tuple[int, ...]
    actions: tuple[int, ...]
    values: tuple[float, ...]
    moves_tried: int = 0  # 0 for a policy that is being followed, and not learned
    episode: tuple[Move, ...] = ()  # the one that has just ended, if it is known
    reward: float = 0.0

    @classmethod
    def of(cls, policy: Policy) -> "QValues":
        """A policy's table."""
        rows = policy.table.items()
        cells = sorted((s, a, value) for s, row in rows for a, value in row.items() if value)
        states, actions, values = zip(*cells, strict=True) if cells else ((), (), ())
        return cls(policy.task.colors, policy.task.labels, states, actions, values)

    @cached_property
    def policy(self) -> Policy:
        """The table as a policy again."""
        table: dict[int, dict[int, float]] = {}
        for state, action, value in zip(self.states, self.actions, self.values, strict=True):
            table.setdefault(state, {})[action] = value
        return Policy(Task(self.colors, self.labels), table)
