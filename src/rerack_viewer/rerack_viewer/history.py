"""A mission's events by time. The page is served from this, live or from a recording."""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from rerack_core.evidence import QValues, Snapshot, Surroundings
from rerack_core.geometry import Pose
from rerack_core.mission import Event, Progress, Verdict
from rerack_viewer.steps import Steps

KINDS: tuple[type[Event], ...] = (Progress, QValues, Snapshot, Surroundings, Verdict)
LIVE_LIMIT = 9000  # events of each kind: half an hour of camera frames, in about 150 MB
TRAIL_STEP_M = 0.1


@dataclass(frozen=True, eq=False)
class Entry:
    """One event of the history."""

    time_s: float
    load: Callable[[], Event]


@dataclass
class History:
    """Events of one kind must come in order. Past `limit` of a kind, the oldest are forgotten."""

    limit: float = LIVE_LIMIT
    start_s: float = math.inf
    end_s: float = -math.inf
    zero_s: float | None = None  # the first mission's first tick
    phase: str = ""  # the latest
    steps: Steps = field(default_factory=Steps)
    trail: list[tuple[float, float, float]] = field(default_factory=list)  # time, x and y
    _entries: dict[type[Event], list[Entry]] = field(
        default_factory=lambda: {kind: [] for kind in KINDS}
    )

    def add(self, time_s: float, event: Event) -> None:
        self.refer(type(event), time_s, lambda: event)
        if isinstance(event, Progress):
            self.phase = event.phase
            self.steps.follow(time_s, event)
            if self.zero_s is None and event.phase == "running":
                self.zero_s = time_s - event.robot_time_s
        elif isinstance(event, QValues):
            self.steps.learn(time_s, event)
        elif isinstance(event, Surroundings):
            self.extend_trail(time_s, event.belief.robot)

    def refer(self, kind: type[Event], time_s: float, load: Callable[[], Event]) -> None:
        """For an event that stays in its file until it is shown."""
        entries = self._entries[kind]
        entries.append(Entry(time_s, load))
        if len(entries) > self.limit:
            del entries[0]
        self.start_s, self.end_s = min(self.start_s, time_s), max(self.end_s, time_s)

    def extend_trail(self, time_s: float, robot: Pose) -> None:
        if not self.trail or math.dist(self.trail[-1][1:], robot[:2]) > TRAIL_STEP_M:
            self.trail.append((time_s, round(robot.x, 3), round(robot.y, 3)))

    def at(self, kind: type[Event], time_s: float) -> Entry | None:
        """The latest of a kind by then."""
        entries = self._entries[kind]
        count = bisect.bisect_right(entries, time_s, key=lambda entry: entry.time_s)
        # A viewer that joins late learns of the policy after steps that followed it.
        if not count and kind is QValues:
            return next(iter(entries), None)
        return entries[count - 1] if count else None
