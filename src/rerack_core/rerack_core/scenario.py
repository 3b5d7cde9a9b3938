"""The scenario file: where everything starts, and the goal. Only worlds and the referee read it."""

import math
from dataclasses import asdict, dataclass, field
from pathlib import Path

import yaml

import rerack_config
from rerack_core.files import FileKind, replacing
from rerack_core.geometry import FRONT_TIE_RAD, Pose, Rectangle, front_of
from rerack_core.props import COLORS, COURSE_PROPS, LABELS
from rerack_core.reachability import FloorPlan
from rerack_core.robot_model import robot_model
from rerack_core.task import FULL_REWARD, RewardRules, Task
from rerack_core.yaml_fields import Field, read_yaml

FORMAT_VERSION = 1
LIMIT_BYTES = 64_000
LIMIT_OBSTACLES = 100
LIMIT_COORDINATE_M = 40.0
LIMIT_REWARD_NOISE = FULL_REWARD / 2
CLEAR_OF_ROBOT_M = 0.02  # a dumbbell that is any nearer is knocked by the robot's first motion
UNDER_THE_ARM_M = 0.27  # the height of a box that the arm starts clear above
STEP_M = 0.02  # whether the robot climbs a lower box is left to the simulator
FULL_REACH_M = 0.29  # the furthest from the axle that the level gripper can hold a handle
SCENARIO_FILE = FileKind.starting("a scenario", rb"(?im)(?=.*^robot *:)(?=.*^goal *:)")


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
    robot = _read_pose(fields["robot"].mapping(("x", "y"), ("yaw",)))
    floor = _Floor(robot)
    dumbbells = _read_dumbbells(fields["dumbbells"], floor)
    blocks, tagged = _read_blocks(fields["blocks"], floor)
    if len(blocks) < len(dumbbells):
        fields["blocks"].fail(f"too few for {len(dumbbells)} dumbbells. Give each one a block.")
    scenario = Scenario(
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
    floor.check_fronts(scenario, fields["blocks"])
    return scenario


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
    with replacing(Path(path), SCENARIO_FILE) as scratch:
        scratch.write_text(yaml.safe_dump(document, default_flow_style=None, sort_keys=False))


class _Floor:
    """Refuses what overlaps the robot or a prop, and a goal that the robot cannot get to."""

    def __init__(self, robot: Pose) -> None:
        model = robot_model()
        self._base, self._arm = (
            part._replace(centre=robot.compose(part.centre))
            for part in (model.footprint, model.arm_outline)
        )
        self._props: dict[str, Rectangle] = {}
        self.solids: list[Rectangle] = []

    def check_robot(
        self, item: Field, name: str, outline: Rectangle, gap_m: float = 0.0, meets_arm: bool = True
    ) -> None:
        if outline.overlaps(self._base):
            item.fail(f"{name} overlaps the robot. Move them apart.")
        grown = Rectangle(outline.centre, outline.length + 2 * gap_m, outline.width + 2 * gap_m)
        if grown.overlaps(self._base) or (meets_arm and grown.overlaps(self._arm)):
            ahead_m = self._arm.length
            item.fail(
                f"{name} touches the robot, whose arm starts {ahead_m:.2f} m out in front. Move "
                "them apart."
            )

    def check_props(self, item: Field, name: str, outline: Rectangle) -> None:
        for other_name, other in self._props.items():
            if outline.overlaps(other):
                item.fail(f"{name} overlaps {other_name}. Move them apart.")

    def claim(self, item: Field, name: str, outline: Rectangle) -> None:
        self.check_props(item, name, outline)
        self._props[name] = outline

    def check_fronts(self, scenario: Scenario, listing: Field) -> None:
        start, load = scenario.robot.xy, COURSE_PROPS.bulkiest_load
        plan = FloorPlan(self.solids, start, self._base.width / 2)
        items = listing.items(1, len(LABELS))
        for item, (label, pose) in zip(items, scenario.blocks.items(), strict=True):
            fronts = front_of(pose, start, FRONT_TIE_RAD)
            spots = [front.to_parent((COURSE_PROPS[str(label)].spot_m, 0)) for front in fronts]
            if label in scenario.goal.values() and not any(
                plan.room_m(spot) > load.width_m / 2 and plan.can_reach(spot, FULL_REACH_M)
                for spot in spots
            ):
                x, y = spots[0]
                item.fail(
                    f"the robot cannot reach the front of block {label}, which is the face that "
                    f"looks at its start. Clear x = {x:.2f}, y = {y:.2f} and a way to it, or move "
                    "the block."
                )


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
        prop = COURSE_PROPS[color]
        outline = Rectangle(dumbbells[color], prop.width_m, prop.width_m)
        floor.check_robot(item, prop.name, outline, CLEAR_OF_ROBOT_M)
        floor.claim(item, prop.name, outline)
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
        prop = COURSE_PROPS[str(label)]
        outline = Rectangle(blocks[label], prop.width_m, prop.width_m)
        floor.check_robot(item, prop.name, outline)
        floor.claim(item, prop.name, outline)
        floor.solids.append(outline)
    return blocks, frozenset(tagged)


def _read_obstacles(listing: Field, floor: _Floor) -> tuple[Obstacle, ...]:
    obstacles = []
    for item in listing.items(0, LIMIT_OBSTACLES):
        fields = item.mapping(("x", "y", "size"), ("yaw",))
        length, width, height = (side.number(0.01, 20.0) for side in fields["size"].items(3, 3))
        obstacles.append(Obstacle(_read_pose(fields), (length, width, height)))
        outline = Rectangle(obstacles[-1].pose, length, width)
        floor.check_robot(item, item.place, outline, meets_arm=height > UNDER_THE_ARM_M)
        floor.check_props(item, item.place, outline)  # and not the others, as walls meet and cross
        floor.solids += [outline] * (height >= STEP_M)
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
