"""Scenarios for learning and benchmarks: shuffled, turned, and seeded random worlds."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from rerack_core.geometry import FRONT_TIE_RAD, Array, Pose, Rectangle, front_of
from rerack_core.hardware import LIDARS, TRAIT_RANGES, Hardware
from rerack_core.props import COLORS, COURSE_PROPS, LABELS
from rerack_core.scenario import Obstacle, Physics, Scenario, load_scenario

DUMBBELL, BLOCK = COURSE_PROPS.bulkiest_load, COURSE_PROPS.largest_destination
SHUFFLES = 36
# Gaps that keep a world solvable by a robot 0.31 m wide that needs 0.48 m to turn round.
PASSAGE_M = 0.55
BETWEEN_DUMBBELLS_M = 0.3
ROUND_A_SPOT_M = 0.45


def shuffled_course(number: int) -> Scenario:
    """One of the course's 36 ways to put its dumbbells and blocks in their slots."""
    course = load_scenario()
    orders = itertools.product(
        itertools.permutations(course.dumbbells), itertools.permutations(course.blocks)
    )
    return _in_slots(course, *list(orders)[number % SHUFFLES])


def shuffled(world: Scenario, seed: int) -> Scenario:
    """The dumbbells change places among themselves, and so do the blocks."""
    rng = np.random.default_rng(seed)
    colors, labels = (
        rng.permutation([*slots]).tolist() for slots in (world.dumbbells, world.blocks)
    )
    return _in_slots(world, colors, labels)


def turned_course(seed: int) -> Scenario:
    """A shuffle of the course, turned and shifted as a whole, with the robot facing anywhere."""
    rng = np.random.default_rng(seed)
    course = shuffled_course(int(rng.integers(SHUFFLES)))
    frame = Pose(rng.uniform(-5, 5), rng.uniform(-5, 5), _any_angle(rng))
    return replace(
        course,
        robot=frame._replace(yaw=_any_angle(rng)),
        dumbbells={color: frame.compose(pose) for color, pose in course.dumbbells.items()},
        blocks={label: frame.compose(pose) for label, pose in course.blocks.items()},
    )


def random_world(seed: int) -> Scenario:
    """Things stand up to 5 m away, so some start hidden or beyond the lidar's 3.5 m."""
    rng = np.random.default_rng(seed)
    colors = rng.permutation(list(COLORS))[: rng.integers(2, 7)].tolist()
    labels = rng.permutation(LABELS)[: rng.integers(len(colors), 7)].tolist()
    world = Scenario(
        robot=Pose(rng.uniform(-3, 3), rng.uniform(-3, 3), _any_angle(rng)),
        dumbbells={},
        blocks={},
        goal=dict(zip(colors, rng.permutation(labels).tolist(), strict=False)),
        light=rng.uniform(0.5, 1.3),
        physics=Physics(rng.uniform(0.4, 1.2), rng.uniform(0.6, 1.8), rng.uniform(0.5, 3.0)),
    )

    def somewhere(nearest_m: float, furthest_m: float, fits: Callable[[Pose], bool]) -> Pose:
        for _ in range(10_000):
            ray = world.robot.compose(Pose(yaw=_any_angle(rng)))
            pose = ray.compose(Pose(rng.uniform(nearest_m, furthest_m), 0.0, _any_angle(rng)))
            if fits(pose):
                return pose
        raise RuntimeError(f"world {seed} has no room left")

    for label in labels:
        world.blocks[label] = somewhere(1.4, 5.0, lambda pose: _has_room_for_block(world, pose))
    for color in colors:
        world.dumbbells[color] = somewhere(
            0.6, 4.0, lambda pose: has_room_for_dumbbell(world, pose)
        )
    for _ in range(rng.integers(0, 4)):
        size = (rng.uniform(0.2, 1.0), rng.uniform(0.2, 0.5), rng.uniform(0.2, 0.9))
        pose = somewhere(0.8, 3.5, functools.partial(has_room_for_obstacle, world, size))
        world = replace(world, obstacles=(*world.obstacles, Obstacle(pose, size)))
    return world


def awkward_world(seed: int) -> Scenario:
    """A random world with loads up to 400 g, and tyres and fingers down to a tenth the grip."""
    world, rng = random_world(seed), np.random.default_rng([seed, 2])
    friction, mass = 0.1 * 12 ** rng.uniform(), rng.uniform(1, 8)
    return replace(world, physics=replace(world.physics, friction=friction, mass=mass))


LAYOUTS: dict[str, Callable[[int], Scenario]] = {
    "awkward": awkward_world,
    "random": random_world,
    "shuffled": shuffled_course,
    "turned": turned_course,
}


def real_robot(seed: int) -> Hardware:
    """The usual traits, with each lidar in turn."""
    return Hardware(list(LIDARS)[seed % len(LIDARS)])


def harsh_robot(seed: int) -> Hardware:
    """Each trait is drawn from its whole range."""
    rng = np.random.default_rng([seed, 3])
    traits = {name: round(rng.uniform(*limits), 3) for name, limits in TRAIT_RANGES.items()}
    return Hardware(real_robot(seed).lidar, **traits)


ROBOTS: dict[str, Callable[[int], Hardware | None]] = {
    "ideal": lambda _: None,
    "real": real_robot,
    "harsh": harsh_robot,
}


def has_room_for_dumbbell(world: Scenario, pose: Pose) -> bool:
    """Whether one could stand there and leave the world solvable."""
    return _has_room(world, _square(pose, DUMBBELL.width_m), BETWEEN_DUMBBELLS_M)


def has_room_for_obstacle(world: Scenario, size: tuple[float, float, float], pose: Pose) -> bool:
    """Whether it could stand there and leave the world solvable."""
    outline = Rectangle(pose, size[0], size[1])
    return _has_room(world, outline, PASSAGE_M) and float(outline.distance(world.robot.xy)) > 0.4


def spots_of(world: Scenario, block: Pose) -> list[Array]:
    """Where the referee would take the block's dumbbell to belong: two places near a tie."""
    fronts = front_of(block, world.robot.xy, FRONT_TIE_RAD)
    return [front.to_parent((BLOCK.spot_m, 0)) for front in fronts]


def _in_slots(world: Scenario, colors: Iterable[str], labels: Iterable[int]) -> Scenario:
    return replace(
        world,
        dumbbells=dict(zip(colors, world.dumbbells.values(), strict=True)),
        blocks=dict(zip(labels, world.blocks.values(), strict=True)),
    )


def _has_room_for_block(world: Scenario, pose: Pose) -> bool:
    spots = [Rectangle(Pose(*spot), 0, 0) for spot in spots_of(world, pose)]
    outlines = [_square(pose, BLOCK.width_m), *spots]
    return all(_has_room(world, outline, PASSAGE_M) for outline in outlines)


def _has_room(world: Scenario, outline: Rectangle, from_dumbbells_m: float) -> bool:
    solids = [_square(pose, BLOCK.width_m) for pose in world.blocks.values()]
    solids += [Rectangle(box.pose, box.size[0], box.size[1]) for box in world.obstacles]
    dumbbells = [_square(pose, DUMBBELL.width_m) for pose in world.dumbbells.values()]
    spots = [spot for pose in world.blocks.values() for spot in spots_of(world, pose)]
    return (
        all(_gap_m(outline, solid) > PASSAGE_M for solid in solids)
        and all(_gap_m(outline, dumbbell) > from_dumbbells_m for dumbbell in dumbbells)
        and all(outline.distance(spot) > ROUND_A_SPOT_M for spot in spots)
    )


def _gap_m(a: Rectangle, b: Rectangle) -> float:
    return (
        0.0 if a.overlaps(b) else min(a.distance(b.corners()).min(), b.distance(a.corners()).min())
    )


def _square(pose: Pose, side_m: float) -> Rectangle:
    return Rectangle(pose, side_m, side_m)


def _any_angle(rng: np.random.Generator) -> float:
    return rng.uniform(-math.pi, math.pi)
