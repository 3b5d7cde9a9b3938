"""The scenario file: where everything starts, and the goal. Only worlds and the referee read it."""

import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import voluptuous as vol
import yaml

import rerack_config
from rerack_core.documents import Document, Place, name_of, read_yaml
from rerack_core.files import FileKind, replacing
from rerack_core.geometry import FRONT_TIE_RAD, Pose, Rectangle, front_of
from rerack_core.hardware import LIDARS, TRAIT_RANGES, Hardware
from rerack_core.props import COLORS, COURSE_PROPS, LABELS
from rerack_core.reachability import FloorPlan
from rerack_core.robot_model import robot_model
from rerack_core.schemas import choice, flag, items, mapping, number, whole_number
from rerack_core.task import FULL_REWARD, RewardRules, Task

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
    """A fixed box on the floor, with its length, width and height."""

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
    """A world at its start, and the goal in it."""

    robot: Pose
    dumbbells: dict[str, Pose]
    blocks: dict[int, Pose]
    goal: dict[str, int] = field(repr=False)
    obstacles: tuple[Obstacle, ...] = ()
    light: float = 1.0
    reward: RewardRules = field(default_factory=RewardRules)
    physics: Physics = field(default_factory=Physics)
    tagged: frozenset[int] = frozenset()  # the blocks that carry an ArUco tag in place of a digit
    hardware: Hardware | None = None  # None is the ideal robot

    @property
    def task(self) -> Task:
        """What a learner may know of it: the colours and the labels."""
        return Task.of(self.dumbbells, self.blocks)


def _in_radians(yaw: float) -> float:
    if abs(yaw) > 2 * math.tau:
        raise vol.Invalid(f"{yaw:g} looks like degrees. Give radians: {math.radians(yaw):.4f}.")
    return yaw


def _posed(required: dict[str, Any], optional: dict[str, Any]) -> Any:
    """The schema of something that has a pose, and these keys too."""
    position = dict.fromkeys("xy", number(-LIMIT_COORDINATE_M, LIMIT_COORDINATE_M))
    return mapping(
        required | position, {"yaw": vol.All(number(-360, 360), _in_radians), **optional}
    )


def _hardware(value: Any) -> Hardware | None:
    if not isinstance(value, dict):
        return Hardware() if choice("robot", ("ideal", "real"))(value) == "real" else None
    lidar = vol.All(choice("lidar", [name.lower() for name in LIDARS]), vol.Upper)
    traits = {name: number(*limits) for name, limits in TRAIT_RANGES.items()}
    return Hardware(**mapping({}, {"lidar": lidar, **traits})(value))


_LABEL = whole_number(LABELS[0], LABELS[-1])
_OBSTACLE = _posed({"size": items(number(0.01, 20.0), 3, 3)}, {})
SCHEMA = mapping(
    {
        "robot": _posed({}, {}),
        "dumbbells": items(_posed({"color": choice("colour", COLORS)}, {}), 1, len(COLORS)),
        "blocks": items(_posed({"label": _LABEL}, {"tag": flag()}), 1, len(LABELS)),
        "goal": object,  # its keys depend on the dumbbells
    },
    {
        "obstacles": items(_OBSTACLE, 0, LIMIT_OBSTACLES),
        "hardware": _hardware,
        "light": number(0.0, 3.0),
        "physics": mapping({}, dict.fromkeys(asdict(Physics()), number(0.1, 10.0))),
        "reward": mapping({}, {"graded": flag(), "noise": number(0.0, LIMIT_REWARD_NOISE)}),
    },
)


def load_scenario(path: Path | str = rerack_config.COURSE_SCENARIO) -> Scenario:
    """Read and check a scenario file, by default the course's. Raises InputError."""
    document = read_yaml(Path(path), LIMIT_BYTES, FORMAT_VERSION)
    fields = document.read(SCHEMA)
    floor = _Floor(document, robot := _pose_of(fields["robot"]))
    dumbbells = _read_dumbbells(document, fields["dumbbells"], floor)
    blocks = _read_blocks(document, fields["blocks"], floor)
    if len(blocks) < len(dumbbells):
        document.fail("blocks", f"too few for {len(dumbbells)} dumbbells. Give each one a block.")
    scenario = Scenario(
        robot=robot,
        dumbbells=dumbbells,
        blocks=blocks,
        goal=_read_goal(document, dumbbells, blocks),
        obstacles=_read_obstacles(fields.get("obstacles", []), floor),
        light=fields.get("light", 1.0),
        reward=RewardRules(**fields.get("reward", {})),
        physics=Physics(**fields.get("physics", {})),
        tagged=frozenset(block["label"] for block in fields["blocks"] if block.get("tag")),
        hardware=fields.get("hardware"),
    )
    floor.check_fronts(scenario)
    return scenario


def save_scenario(scenario: Scenario, path: Path) -> None:
    """Atomically. Raises InputError."""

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
        **({"hardware": asdict(scenario.hardware)} if scenario.hardware else {}),
        "reward": asdict(scenario.reward),
        "goal": scenario.goal,
    }
    with replacing(Path(path), SCENARIO_FILE) as scratch:
        scratch.write_text(yaml.safe_dump(document, default_flow_style=None, sort_keys=False))


class _Floor:
    """Refuses what overlaps the robot or a prop, and a goal that the robot cannot get to."""

    def __init__(self, document: Document, robot: Pose) -> None:
        self._fail = document.fail
        model = robot_model()
        self._base, self._arm = (
            part._replace(centre=robot.compose(part.centre))
            for part in (model.footprint, model.arm_outline)
        )
        self._props: dict[str, Rectangle] = {}
        self.solids: list[Rectangle] = []

    def check_robot(
        self,
        place: Place,
        name: str,
        outline: Rectangle,
        gap_m: float = 0.0,
        meets_arm: bool = True,
    ) -> None:
        if outline.overlaps(self._base):
            self._fail(place, f"{name} overlaps the robot. Move them apart.")
        grown = Rectangle(outline.centre, outline.length + 2 * gap_m, outline.width + 2 * gap_m)
        if grown.overlaps(self._base) or (meets_arm and grown.overlaps(self._arm)):
            ahead_m = self._arm.length
            self._fail(
                place,
                f"{name} touches the robot, whose arm starts {ahead_m:.2f} m out in front. Move "
                "them apart.",
            )

    def check_props(self, place: Place, name: str, outline: Rectangle) -> None:
        for other_name, other in self._props.items():
            if outline.overlaps(other):
                self._fail(place, f"{name} overlaps {other_name}. Move them apart.")

    def claim(self, place: Place, name: str, outline: Rectangle) -> None:
        self.check_props(place, name, outline)
        self._props[name] = outline

    def check_fronts(self, scenario: Scenario) -> None:
        start, load = scenario.robot.xy, COURSE_PROPS.bulkiest_load
        plan = FloorPlan(self.solids, start, self._base.width / 2)
        for index, (label, pose) in enumerate(scenario.blocks.items()):
            fronts = front_of(pose, start, FRONT_TIE_RAD)
            spots = [front.to_parent((COURSE_PROPS[str(label)].spot_m, 0)) for front in fronts]
            if label in scenario.goal.values() and not any(
                plan.room_m(spot) > load.width_m / 2 and plan.can_reach(spot, FULL_REACH_M)
                for spot in spots
            ):
                x, y = spots[0]
                self._fail(
                    ("blocks", index),
                    f"the robot cannot reach the front of block {label}, which is the face that "
                    f"looks at its start. Clear x = {x:.2f}, y = {y:.2f} and a way to it, or move "
                    "the block.",
                )


def _pose_of(fields: dict[str, Any]) -> Pose:
    return Pose(fields["x"], fields["y"], fields.get("yaw", 0.0))


def _read_dumbbells(document: Document, listed: list[Any], floor: _Floor) -> dict[str, Pose]:
    dumbbells: dict[str, Pose] = {}
    for index, fields in enumerate(listed):
        place, color = ("dumbbells", index), fields["color"]
        if color in dumbbells:
            problem = f"a second {color} dumbbell. Give each its own colour."
            document.fail((*place, "color"), problem)
        dumbbells[color], prop = _pose_of(fields), COURSE_PROPS[color]
        outline = Rectangle(dumbbells[color], prop.width_m, prop.width_m)
        floor.check_robot(place, prop.name, outline, CLEAR_OF_ROBOT_M)
        floor.claim(place, prop.name, outline)
    return dumbbells


def _read_blocks(document: Document, listed: list[Any], floor: _Floor) -> dict[int, Pose]:
    blocks: dict[int, Pose] = {}
    for index, fields in enumerate(listed):
        place, label = ("blocks", index), fields["label"]
        if label in blocks:
            problem = f"duplicate label {label}. Give each block its own label."
            document.fail((*place, "label"), problem)
        blocks[label], prop = _pose_of(fields), COURSE_PROPS[str(label)]
        outline = Rectangle(blocks[label], prop.width_m, prop.width_m)
        floor.check_robot(place, prop.name, outline)
        floor.claim(place, prop.name, outline)
        floor.solids.append(outline)
    return blocks


def _read_obstacles(listed: list[Any], floor: _Floor) -> tuple[Obstacle, ...]:
    obstacles = tuple(Obstacle(_pose_of(fields), tuple(fields["size"])) for fields in listed)
    for index, obstacle in enumerate(obstacles):
        place, (length, width, height) = ("obstacles", index), obstacle.size
        outline = Rectangle(obstacle.pose, length, width)
        floor.check_robot(place, name_of(place), outline, meets_arm=height > UNDER_THE_ARM_M)
        floor.check_props(place, name_of(place), outline)  # not the others, as walls may cross
        floor.solids += [outline] * (height >= STEP_M)
    return obstacles


def _read_goal(
    document: Document, dumbbells: dict[str, Pose], blocks: dict[int, Pose]
) -> dict[str, int]:
    schema = {"goal": mapping(dict.fromkeys(dumbbells, _LABEL)), str: object}
    goal: dict[str, int] = {}
    for color, label in document.read(schema)["goal"].items():
        if label not in blocks:
            present = ", ".join(map(str, sorted(blocks)))
            problem = f"there is no block {label}. Add it, or use one of {present}."
            document.fail(("goal", color), problem)
        if label in goal.values():
            problem = f"two dumbbells go to block {label}. Give each its own block."
            document.fail(("goal", color), problem)
        goal[color] = label
    return goal
