"""What a mission tells those who watch it, while it runs and when it ends."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rerack_core.body import Image, View
from rerack_core.evidence import QValues, Snapshot, Surroundings
from rerack_core.orders import Orders
from rerack_core.task import Move


@dataclass(frozen=True)
class TreeRow:
    """One behaviour of the tree. Rows come in depth-first order."""

    depth: int
    name: str
    status: str  # INVALID, RUNNING, SUCCESS or FAILURE
    feedback: str
    kind: str = "check"  # or skill, sequence, selector or decorator


class Decision(NamedTuple):
    """The policy's latest choice. Before the first, the move has no colour."""

    state: int = 0
    move: Move = Move("", 0)


NO_DECISION = Decision()


@dataclass(frozen=True)
class Progress:
    """The tree after a tick."""

    robot_time_s: float  # since the first tick
    rows: tuple[TreeRow, ...]
    recoveries: int
    failure: str  # why the tree gave up, if it has
    stage: str = ""  # and the leaf that failed last
    phase: str = "running"  # or unstarted, waiting, paused or over
    decision: Decision = NO_DECISION

    @property
    def news(self) -> object:
        """Equal for two ticks that differ only in their time."""
        return self.rows, self.recoveries, self.failure, self.phase, self.decision

    @property
    def finished(self) -> bool:
        """Whether the tree has ended, either way."""
        return self.rows[0].status in ("SUCCESS", "FAILURE")

    @property
    def succeeded(self) -> bool:
        """The tree's own verdict, from what the robot has sensed."""
        return self.rows[0].status == "SUCCESS"

    @property
    def leaves(self) -> list[TreeRow]:
        """The rows that have no children."""
        next_depths = [row.depth for row in self.rows[1:]] + [0]
        return [
            row for row, depth in zip(self.rows, next_depths, strict=True) if depth <= row.depth
        ]


@dataclass(frozen=True)
class DumbbellVerdict:
    """Where one dumbbell truly is."""

    x: float
    y: float
    upright: bool
    placed: bool  # released, at rest and upright at its goal


@dataclass(frozen=True)
class Verdict:
    """The referee's word, from true poses in the scenario's frame."""

    success: bool
    reason: str
    collisions: int
    dumbbells: dict[str, DumbbellVerdict]


@dataclass(frozen=True)
class MissionReport:
    """How a mission ended, by the referee and by the tree."""

    verdict: Verdict
    progress: Progress  # the last tick's
    wall_time_s: float
    faults_struck: tuple[str, ...] = ()

    @property
    def reason(self) -> str:
        """The referee's reason, and the tree's if it failed."""
        reason, failure = self.verdict.reason, self.progress.failure
        return reason if failure in reason else f"{reason}. The tree says: {failure}"


Event = Progress | QValues | Snapshot | Surroundings | Verdict


class Watcher(Protocol):
    """The port to the web viewer and the recorder. Nothing here blocks."""

    orders: Orders

    def tell(self, event: Event, stamp_s: float | None = None) -> None:
        """`stamp_s` is on the robot's clock, for an event that has a time."""

    def warn(self, notice: str) -> None:
        """Say why nothing is being told. An empty notice takes that back."""


@dataclass(frozen=True)
class Spectators:
    """Callbacks for a running mission. The scene is rendered only if someone asks for it."""

    on_progress: Callable[[Progress], None] | None = None
    # Called for each camera frame, with a picture of the whole scene at that moment.
    on_scene: Callable[[Image, View, Progress], None] | None = None
    watcher: Watcher | None = None
    speed: float | None = None  # the most robot seconds in a second, so that a person can follow
