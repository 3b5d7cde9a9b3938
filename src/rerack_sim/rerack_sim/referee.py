"""The referee, which alone sees true poses and the goal."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rerack_core.geometry import FRONT_TIE_RAD, Pose, front_of
from rerack_core.mission import DumbbellVerdict, Verdict
from rerack_core.props import HANDLE
from rerack_core.robot_model import FINGER_JOINTS, robot_model
from rerack_core.scenario import Scenario
from rerack_sim.world import FLOOR, ROBOT, dumbbell_name

ZONE_OUT_M = (0.4, 0.9)
ZONE_ASIDE_M = 0.4
UPRIGHT_RAD = math.radians(10)
AT_REST_M_S = 0.01
# A contact that comes back within this time is the same contact.
CONTACT_MEMORY_S = 0.5


class Part(NamedTuple):
    """One side of a contact: ROBOT and a link's name, or a prop's name and one of its shapes'."""

    owner: str
    piece: str


@dataclass(frozen=True)
class DumbbellTruth:
    """A dumbbell's true place, tilt and speed."""

    x: float
    y: float
    tilt_rad: float
    speed_m_s: float


class Referee:
    """Judges a mission from true poses and contacts."""

    def __init__(self, scenario: Scenario) -> None:
        self._goal = scenario.goal
        self._fronts = {
            label: front_of(pose, scenario.robot.xy, FRONT_TIE_RAD)
            for label, pose in scenario.blocks.items()
        }
        self._fingers = {Part(ROBOT, robot_model().joints[name].child) for name in FINGER_JOINTS}
        self._load, self._load_touched_s = "", -math.inf
        self._hit_s: dict[str, float] = {}
        self.collisions = 0

    @property
    def load(self) -> str:
        """The colour whose handle the fingers touch."""
        return next((color for color in self._goal if dumbbell_name(color) == self._load), "")

    @property
    def bumped(self) -> set[str]:
        """The props that the robot or its load has collided with."""
        return set(self._hit_s)

    def watch(self, time_s: float, contacts: Iterable[tuple[Part, Part]]) -> None:
        """Take in the contacts since the last call, and count each new collision once."""
        pairs = [pair for a, b in contacts for pair in ((a, b), (b, a))]
        if time_s - self._load_touched_s > CONTACT_MEMORY_S:
            self._load = ""
        for mine, theirs in pairs:
            if (
                mine in self._fingers
                and theirs.piece == HANDLE
                and self._load in ("", theirs.owner)
            ):
                self._load, self._load_touched_s = theirs.owner, time_s
        moving = (ROBOT, self._load)
        for mine, theirs in pairs:
            if mine.owner in moving and theirs.owner not in (*moving, FLOOR):
                if time_s - self._hit_s.get(theirs.owner, -math.inf) > CONTACT_MEMORY_S:
                    self.collisions += 1
                self._hit_s[theirs.owner] = time_s

    def verdict(self, truths: Mapping[str, DumbbellTruth]) -> Verdict:
        """`truths` is by colour."""
        faults = [
            f"{color} {fault}"
            for color in self._goal
            if (fault := self._fault(color, truths[color]))
        ]
        return Verdict(
            success=not faults,
            reason="; ".join(faults) or "every dumbbell is placed at its goal",
            collisions=self.collisions,
            dumbbells={
                color: DumbbellVerdict(
                    truth.x, truth.y, truth.tilt_rad < UPRIGHT_RAD, not self._fault(color, truth)
                )
                for color, truth in truths.items()
            },
        )

    def _fault(self, color: str, truth: DumbbellTruth) -> str:
        label = self._goal[color]
        if self.load == color:
            return "is still held"
        if truth.tilt_rad >= UPRIGHT_RAD:
            return "is not upright"
        if not any(_in_zone(front, truth) for front in self._fronts[label]):
            return f"is not at block {label}"
        if truth.speed_m_s > AT_REST_M_S:
            return "is not at rest"
        return ""


def _in_zone(front: Pose, truth: DumbbellTruth) -> bool:
    out, aside = front.to_local((truth.x, truth.y))
    return bool(ZONE_OUT_M[0] <= out <= ZONE_OUT_M[1] and abs(aside) <= ZONE_ASIDE_M)
