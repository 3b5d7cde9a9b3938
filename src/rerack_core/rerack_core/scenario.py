"""The scenario file: where everything starts, and the goal. Only worlds and the referee read it."""

import math
from dataclasses import asdict, dataclass, field
from pathlib import Path

import yaml

import rerack_config
from rerack_core.files import replacing
from rerack_core.geometry import Pose, Rectangle
from rerack_core.props import COLORS, COURSE_SIZES, LABELS
from rerack_core.robot_model import robot_model
from rerack_core.task import FULL_REWARD, RewardRules, Task
from rerack_core.yaml_fields import Field, read_yaml

FORMAT_VERSION = 1
LIMIT_BYTES = 64_000
LIMIT_OBSTACLES = 100
LIMIT_COORDINATE_M = 40.0
LIMIT_REWARD_NOISE = FULL_REWARD / 2


@dataclass(frozen=True)
class Obstacle:
    pose: Pose
    size: tuple[float, float, float]


@dataclass(frozen=True)
class Physics:
    """Factors on the usual values."""

    friction: float = 1.0  # of the tyres and the fingers
    mass: float = 1.0  # of the dumbbells
    odometry_error: float = 1.0


@dataclass(frozen=True)
class Scenario:
    robot: Pose
    dumbbells: dict[str, Pose]
    blocks: dict[int, Pose]
    goal: dict[str, int] = field(repr=False)
    obstacles: tuple[Obstacle, ...] = ()
    light: float = 1.0
    reward: RewardRules = field(default_factory=RewardRules)
    physics: Physics = field(default_factory=Physics)
    tagged: frozenset[int] = frozenset()  # the blocks that carry an ArUco tag in place of a digit

    @property
    def task(self) -> Task:
        return Task.of(self.dumbbells, self.blocks)


def load_scenario(path: Path = rerack_config.COURSE_SCENARIO) -> Scenario:
    """Read and check a scenario file. Raises InputError."""
    document = read_yaml(Path(path), LIMIT_BYTES)
    # First, as a newer file's keys would otherwise be blamed.
    if (version := document.get("version")) and version.integer(1, 999) > FORMAT_VERSION:
        version.fail("written by a newer Rerack. Upgrade Rerack to read it.")
    fields = document.mapping(
        required=("robot", "dumbbells", "blocks", "goal"),
        optional=("obstacles", "light", "physics", "reward", "version"),
    )
    floor = _Floor()
    robot = _read_pose(fields["robot"].mapping(("x", "y"), ("yaw",)))
    footprint = robot_model().footprint
    floor.claim(
        fields["robot"], "the robot", footprint._replace(centre=robot.compose(footprint.centre))
    )
    dumbbells = _read_dumbbells(fields["dumbbells"], floor)
    blocks, tagged = _read_blocks(fields["blocks"], floor)
    if len(blocks) < len(dumbbells):
        fields["blocks"].fail(f"too few for {len(dumbbells)} dumbbells. Give each one a block.")
    return Scenario(
        robot=robot,
        dumbbells=dumbbells,
        blocks=blocks,
        goal=_read_goal(fields["goal"], dumbbells, blocks),
        obstacles=_read_obstacles(fields["obstacles"], floor) if "obstacles" in fields else (),
        light=fields["light"].number(0.0, 3.0) if "light" in fields else 1.0,
        reward=_read_reward(fields["reward"]) if "reward" in fields else RewardRules(),
        physics=_read_physics(fields["physics"]) if "physics" in fields else Physics(),
        tagged=tagged,
    )


def save_scenario(scenario: Scenario, path: Path) -> None:
    def plain(pose: Pose) -> dict[str, float]:
        return {name: float(value) for name, value in pose._asdict().items()}

    document = {
        "version": FORMAT_VERSION,
        "robot": plain(scenario.robot),
        "dumbbells": [{"color": key, **plain(pose)} for key, pose in scenario.dumbbells.items()],
        "blocks": [
            {"label": key, **({"tag": True} if key in scenario.tagged else {}), **plain(pose)}
            for key, pose in scenario.blocks.items()
        ],
        "obstacles": [{**plain(box.pose), "size": list(box.size)} for box in scenario.obstacles],
        "light": scenario.light,
        "physics": asdict(scenario.physics),
        "reward": asdict(scenario.reward),
        "goal": scenario.goal,
    }
    with replacing(path) as scratch:
        scratch.write_text(yaml.safe_dump(document, default_flow_style=None, sort_keys=False))


class _Floor:
    """Refuses a prop that overlaps an earlier one."""

    def __init__(self) -> None:
        self._claimed: list[tuple[str, Rectangle]] = []

    def claim(self, item: Field, name: str, outline: Rectangle) -> None:
        for other_name, other in self._claimed:
            if outline.overlaps(other):
                item.fail(f"{name} overlaps {other_name}. Move them apart.")
        self._claimed.append((name, outline))


def _read_pose(fields: dict[str, Field]) -> Pose:
    x, y = (fields[axis].number(-LIMIT_COORDINATE_M, LIMIT_COORDINATE_M) for axis in "xy")
    yaw = fields["yaw"].number(-360, 360) if "yaw" in fields else 0.0
    if abs(yaw) > 2 * math.tau:
        fields["yaw"].fail(f"{yaw:g} looks like degrees. Give radians: {math.radians(yaw):.4f}.")
    return Pose(x, y, yaw)


def _read_dumbbells(listing: Field, floor: _Floor) -> dict[str, Pose]:
    dumbbells: dict[str, Pose] = {}
    for item in listing.items(1, len(COLORS)):
        fields = item.mapping(("color", "x", "y"), ("yaw",))
        color = fields["color"].choice("colour", COLORS)
        if color in dumbbells:
            fields["color"].fail(f"a second {color} dumbbell. Give each its own colour.")
        dumbbells[color] = _read_pose(fields)
        side = COURSE_SIZES.cube_m
        floor.claim(item, f"the {color} dumbbell", Rectangle(dumbbells[color], side, side))
    return dumbbells


def _read_blocks(listing: Field, floor: _Floor) -> tuple[dict[int, Pose], frozenset[int]]:
    blocks: dict[int, Pose] = {}
    tagged = set()
    for item in listing.items(1, len(LABELS)):
        fields = item.mapping(("label", "x", "y"), ("yaw", "tag"))
        label = fields["label"].integer(LABELS[0], LABELS[-1])
        if label in blocks:
            fields["label"].fail(f"duplicate label {label}. Give each block its own label.")
        blocks[label] = _read_pose(fields)
        if "tag" in fields and fields["tag"].flag():
            tagged.add(label)
        side = COURSE_SIZES.block_m
        floor.claim(item, f"block {label}", Rectangle(blocks[label], side, side))
    return blocks, frozenset(tagged)


def _read_obstacles(listing: Field, floor: _Floor) -> tuple[Obstacle, ...]:
    obstacles = []
    for item in listing.items(0, LIMIT_OBSTACLES):
        fields = item.mapping(("x", "y", "size"), ("yaw",))
        length, width, height = (side.number(0.01, 20.0) for side in fields["size"].items(3, 3))
        obstacles.append(Obstacle(_read_pose(fields), (length, width, height)))
        floor.claim(item, item.place, Rectangle(obstacles[-1].pose, length, width))
    return tuple(obstacles)


def _read_physics(listing: Field) -> Physics:
    fields = listing.mapping(optional=asdict(Physics()))
    return Physics(**{name: factor.number(0.1, 10.0) for name, factor in fields.items()})


def _read_reward(listing: Field) -> RewardRules:
    fields = listing.mapping(optional=("graded", "noise"))
    return RewardRules(
        graded="graded" in fields and fields["graded"].flag(),
        noise=fields["noise"].number(0.0, LIMIT_REWARD_NOISE) if "noise" in fields else 0.0,
    )


def _read_goal(
    listing: Field, dumbbells: dict[str, Pose], blocks: dict[int, Pose]
) -> dict[str, int]:
    goal: dict[str, int] = {}
    for color, item in listing.mapping(required=dumbbells).items():
        label = item.integer(LABELS[0], LABELS[-1])
        if label not in blocks:
            present = ", ".join(map(str, sorted(blocks)))
            item.fail(f"there is no block {label}. Add it, or use one of {present}.")
        if label in goal.values():
            item.fail(f"two dumbbells go to block {label}. Give each its own block.")
        goal[color] = label
    return goal
