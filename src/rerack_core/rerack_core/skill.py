"""The port to the skills: their goals, their outcome, and how a caller follows one.

Each goal class here has a ROS 2 action of the same name and fields. Its result is an Outcome and,
if the goal has an `answer_type`, an `answer` with that type's fields.
"""

import enum
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

from rerack_core.geometry import Pose
from rerack_core.props import Kind, Prop, State


@dataclass(frozen=True)
class Goal:
    """A request to one skill."""

    answer_type: ClassVar[type | None] = None

    @classmethod
    def is_stock(cls) -> bool:
        """Whether it is one of Rerack's, which has an action of its own. Others share RunSkill."""
        return cls.__module__ == __name__


@dataclass(frozen=True)
class Perceive(Goal):
    """Find these colours and digits, driving about while one is missing.

    With `stay`, or with no targets, turn round at most once and succeed whatever is found.
    """

    targets: tuple[str, ...] = ()
    stay: bool = False


@dataclass(frozen=True)
class NavigateToBlock(Goal):
    """Dock within the arm's reach of a block's spot ("3") or of a dumbbell ("red")."""

    target: str


@dataclass(frozen=True)
class Pick(Goal):
    """Grasp and lift the dumbbell that the robot has docked at."""

    color: str


@dataclass(frozen=True)
class Place(Goal):
    """Stand the held dumbbell on the spot of the block that the robot has docked at.

    Block 0 puts it down beside the robot, out of the way.
    """

    block: int


@dataclass(frozen=True)
class Gesture(Goal):
    """Sign these gestures with the hand, one after another.

    `steps` are physics steps from one keyframe to the next; 0 is the server's own number.
    """

    signs: tuple[str, ...]
    steps: int = 0


@dataclass(frozen=True)
class Touch(Goal):
    """Touch the dumbbell that stands in front of the robot, by the learned reach policy."""

    color: str


class FloorPoint(NamedTuple):
    """A point of the map frame, in metres."""

    x: float
    y: float


@dataclass(frozen=True)
class Inspection:
    """One entry for each target, in the goal's order."""

    labels: tuple[str, ...]  # empty where it stays unknown
    confidences: tuple[float, ...]  # the probability of the likeliest label, named or not


@dataclass(frozen=True)
class Inspect(Goal):
    """Drive to where the things at these places of the map can be read, and say what each is."""

    answer_type: ClassVar[type] = Inspection
    MOST_TARGETS: ClassVar[int] = 20

    targets: tuple[FloorPoint, ...]
    budget_s: float


@dataclass(frozen=True)
class BoxPlacement:
    """A box's lowest corner, and its extents along x, y and z after rotation."""

    pallet: int  # counts from 0
    index: int  # of the box on its pallet, from 0
    x: float
    y: float
    z: float
    length: float
    width: float
    height: float
    utilisation: float  # of the pallet's volume, with this box


@dataclass(frozen=True)
class PlanPlacement(Goal):
    """Find a place for one box, and count it as stacked there. Sizes are in the pallet's unit."""

    answer_type: ClassVar[type] = BoxPlacement

    length: float
    width: float
    height: float
    weight: float = 0.0  # 0 if unknown
    load_limit: float = -1.0  # the most weight that it may carry; negative for no limit
    this_side_up: bool = False
    new_pallet: bool = False  # start an empty pallet with this box


# Those that every mission needs.
GOALS: tuple[type[Goal], ...] = (Perceive, NavigateToBlock, Pick, Place)


class Code(enum.IntEnum):
    """How a skill ended. docs/mission.md explains each."""

    OK = 0
    CANCELLED = 1
    BAD_GOAL = 2
    BUSY = 3
    TIMEOUT = 4
    SENSOR_SILENT = 5
    NO_SERVER = 6
    INTERNAL = 7
    NOT_FOUND = 10
    BLOCKED = 11
    OUT_OF_REACH = 12
    ARM_STUCK = 13
    GRASP_MISSED = 14
    NOT_HOLDING = 15
    ALREADY_HOLDING = 16
    MISPLACED = 17
    TOPPLED = 18
    NO_ROOM = 19


@dataclass(frozen=True)
class Landmark:
    """A prop that the robot has seen. A destination's yaw looks out of its front."""

    label: str
    pose: Pose
    confidence: float
    sigma_m: float  # standard deviation of the position
    kind: Kind
    state: State
    width_m: float
    spot_m: float  # from a destination's centre to where things go

    @classmethod
    def of(
        cls,
        prop: Prop,
        pose: Pose,
        confidence: float = 1.0,
        sigma_m: float = 0.0,
        state: State = State.STANDING,
    ) -> "Landmark":
        """With the rest from the catalogue."""
        return cls(
            prop.label, pose, confidence, sigma_m, prop.kind, state, prop.width_m, prop.spot_m
        )

    @property
    def spot(self) -> Pose:
        """Where the gripper goes: in front of a destination, or else to the thing itself."""
        return self.pose.compose(Pose(self.spot_m))


@dataclass(frozen=True)
class Belief:
    """What the robot has sensed, in the map frame, whose origin is where the mission started."""

    robot: Pose
    landmarks: tuple[Landmark, ...]
    held: str = ""  # the label of what is in the gripper
    doubts: tuple[Landmark, ...] = ()  # things whose label is not sure, each with its likeliest

    def find(self, label: str, state: State = State.STANDING) -> Landmark | None:
        """None if the robot knows of no such thing."""
        return next((x for x in self.landmarks if (x.label, x.state) == (label, state)), None)


@dataclass(frozen=True)
class Outcome:
    """How a goal ended, and what the robot then believed."""

    code: Code
    message: str = ""
    belief: Belief | None = None  # None when no skill server answered
    answer: Any = None  # of the goal's `answer_type`, once it has succeeded


class SkillCall(Protocol):
    """One goal on its way. Nothing here blocks."""

    @property
    def feedback(self) -> str: ...

    def poll(self) -> Outcome | None:
        """The outcome, or None while the skill runs."""

    def cancel(self) -> None: ...


@dataclass
class Call:
    """A SkillCall in this process."""

    goal: Goal
    feedback: str = ""
    outcome: Outcome | None = None
    is_cancelled: bool = False

    def poll(self) -> Outcome | None:
        return self.outcome

    def cancel(self) -> None:
        self.is_cancelled = True


class SkillClient(Protocol):
    """Starts skills, in this process or through their actions."""

    def start(self, goal: Goal) -> SkillCall: ...
