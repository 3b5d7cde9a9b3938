"""Faults that a run can be asked to suffer. Each strikes once, at a seeded moment.

A fault is a generator that is resumed on every step. It yields True on the step that it strikes.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np

from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS, LABELS, Triple
from rerack_core.scenario import Scenario
from rerack_sim.layouts import has_room_for_dumbbell, has_room_for_obstacle
from rerack_sim.world import Quaternion, Solid, dumbbell_name, quaternion_of

OUTAGE_S = 3.0
SLIP_S = 2.0
MISREAD_S = 2.0
BARRIER_SIZE = (0.25, 0.8, 0.4)
# What a fault may bring into the world waits here, far out of sight.
OFFSTAGE = Pose(500, 500)
BARRIER = Solid.box("barrier", OFFSTAGE, BARRIER_SIZE)

Script = Iterator[bool]


@dataclass
class Impairments:
    """What is wrong with the sensors and the wheels at the moment."""

    camera_out: bool = False
    lidar_out: bool = False
    traction: tuple[float, float] = (1.0, 1.0)  # the share of each wheel's turning that moves it
    misread: dict[str, str] = field(default_factory=dict)


class Stage(Protocol):
    """What a fault may see of a simulator, and do to it."""

    impairments: Impairments
    labels_in_view: set[str]

    @property
    def time_s(self) -> float: ...
    @property
    def robot(self) -> Pose: ...
    @property
    def speed_m_s(self) -> float: ...
    @property
    def load(self) -> str: ...
    @property
    def is_closing_gripper(self) -> bool: ...
    @property
    def world(self) -> Scenario:
        """The scenario, with the dumbbells where they are now, less the load."""

    def move_prop(self, name: str, position: Triple, quaternion: Quaternion) -> None: ...


def drop(stage: Stage, rng: np.random.Generator) -> Script:
    """The load slips out in mid-carry, and lands upright beside the robot."""
    yield from _until(lambda: stage.load)
    picked_at, carry_m = stage.robot, rng.uniform(0.1, 0.5)
    yield from _until(lambda: stage.load and math.dist(stage.robot[:2], picked_at[:2]) > carry_m)
    beside = [Pose(0.1, side * 0.4) for side in rng.permutation((-1, 1))]
    while not (stage.load and _moved(stage, stage.load, [stage.robot.compose(p) for p in beside])):
        yield False
    yield True


def missed_grasp(stage: Stage, _: np.random.Generator) -> Script:
    """The dumbbell slides out of reach just as the fingers close."""
    yield from _until(lambda: stage.is_closing_gripper)
    color, pose = min(stage.world.dumbbells.items(), key=lambda item: stage.robot.polar(item[1].xy))
    x, y = pose.xy + 0.07 * (stage.robot.to_parent((1, 0)) - stage.robot.xy)
    _move_dumbbell(stage, color, Pose(x, y, pose.yaw))
    yield True


def moved_dumbbell(stage: Stage, rng: np.random.Generator) -> Script:
    """The dumbbell that the robot is approaching is shifted by 0.3 m."""
    while True:
        for color, pose in _dumbbells_ahead(stage, within_m=0.9):
            shifts = [
                pose.compose(Pose(yaw=yaw)).compose(Pose(0.3))
                for yaw in rng.uniform(0, math.tau, 8)
            ]
            if _moved(
                stage, color, [shift for shift in shifts if stage.robot.polar(shift.xy)[0] > 0.45]
            ):
                yield True
                return
        yield False


def blocked_path(stage: Stage, rng: np.random.Generator) -> Script:
    """A box 0.8 m wide appears 0.7 m ahead of the driving robot, and stays."""
    yield from _wait(stage, rng.uniform(3, 15))
    while True:
        pose = stage.robot.compose(Pose(0.7 + BARRIER_SIZE[0] / 2))
        if stage.speed_m_s > 0.2 and has_room_for_obstacle(stage.world, BARRIER_SIZE, pose):
            stage.move_prop(BARRIER.name, (pose.x, pose.y, BARRIER.z), quaternion_of(pose.yaw))
            yield True
            return
        yield from _wait(stage, 0.3)


def camera_outage(stage: Stage, rng: np.random.Generator) -> Script:
    """No frames for a while."""
    yield from _wait(stage, rng.uniform(0, 20))
    yield from _impair(stage, OUTAGE_S, camera_out=True)


def lidar_outage(stage: Stage, rng: np.random.Generator) -> Script:
    """No scans for a while."""
    yield from _wait(stage, rng.uniform(0, 20))
    yield from _impair(stage, OUTAGE_S, lidar_out=True)


def wheel_slip(stage: Stage, rng: np.random.Generator) -> Script:
    """Each wheel loses its own share, up to 60%, of its travel, and the odometry does not know."""
    yield from _wait(stage, rng.uniform(3, 20))
    yield from _until(lambda: stage.speed_m_s > 0.2)
    yield from _impair(stage, SLIP_S, traction=tuple(rng.uniform(0.4, 1.0, 2)))


def misread_digit(stage: Stage, rng: np.random.Generator) -> Script:
    """From its first sighting, a goal's block is read with full confidence as another digit."""
    world = stage.world
    label = str(rng.choice(list(world.goal.values())))
    # The worst mistake is another block's label.
    wrong = str(
        rng.choice(
            [n for n in (*world.blocks, *LABELS) if str(n) != label][
                : max(1, len(world.blocks) - 1)
            ]
        )
    )
    stage.impairments.misread = {label: wrong}
    yield from _until(lambda: label in stage.labels_in_view)
    yield from _impair(stage, MISREAD_S, misread={label: wrong})


def toppled(stage: Stage, rng: np.random.Generator) -> Script:
    """A dumbbell falls on its side early on. The robot cannot stand it up again."""
    yield from _wait(stage, rng.uniform(0, 5))
    color, pose = max(stage.world.dumbbells.items(), key=lambda item: stage.robot.polar(item[1].xy))
    _move_dumbbell(stage, color, pose._replace(yaw=rng.uniform(0, math.tau)), fallen=True)
    yield True


FAULTS: dict[str, Callable[[Stage, np.random.Generator], Script]] = {
    fault.__name__.replace("_", "-"): fault
    for fault in (
        *(drop, missed_grasp, moved_dumbbell, blocked_path),
        *(camera_outage, lidar_outage, wheel_slip, misread_digit, toppled),
    )
}
RECOVERABLE = tuple(name for name in FAULTS if name != "toppled")


class FaultInjector:
    """Plays the named faults on a stage. Call `step` about 25 times a simulated second."""

    def __init__(self, stage: Stage, names: Sequence[str], rng: np.random.Generator) -> None:
        self._scripts = {name: FAULTS[name](stage, rng) for name in names}
        self.struck: list[str] = []

    def step(self) -> None:
        self.struck += [name for name, script in self._scripts.items() if next(script, False)]


def _until(condition: Callable[[], object]) -> Script:
    while not condition():
        yield False


def _wait(stage: Stage, duration_s: float) -> Script:
    end_s = stage.time_s + duration_s
    yield from _until(lambda: stage.time_s >= end_s)


def _impair(stage: Stage, duration_s: float, **impairment: Any) -> Script:
    stage.impairments = replace(stage.impairments, **impairment)
    yield True
    yield from _wait(stage, duration_s)
    sound = {name: getattr(Impairments(), name) for name in impairment}
    stage.impairments = replace(stage.impairments, **sound)


def _dumbbells_ahead(stage: Stage, within_m: float) -> Iterator[tuple[str, Pose]]:
    if stage.speed_m_s > 0.1 and not stage.load:
        for color, pose in stage.world.dumbbells.items():
            distance_m, bearing = stage.robot.polar(pose.xy)
            if distance_m < within_m and abs(bearing) < 0.15:
                yield color, pose


def _move_dumbbell(stage: Stage, color: str, pose: Pose, fallen: bool = False) -> None:
    height_m = COURSE_PROPS[color].width_m if fallen else COURSE_PROPS[color].height_m
    turned = quaternion_of(pose.yaw, roll=math.pi / 2 * fallen)
    stage.move_prop(dumbbell_name(color), (pose.x, pose.y, height_m / 2), turned)


def _moved(stage: Stage, color: str, candidates: list[Pose]) -> bool:
    """Move the dumbbell to the first candidate that leaves the world solvable, if any does."""
    world = stage.world
    others = replace(world, dumbbells={c: p for c, p in world.dumbbells.items() if c != color})
    pose = next((pose for pose in candidates if has_room_for_dumbbell(others, pose)), None)
    if pose:
        _move_dumbbell(stage, color, pose)
    return pose is not None
