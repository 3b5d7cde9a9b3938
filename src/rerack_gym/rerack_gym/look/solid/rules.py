"""The second version's rules. docs/look.md gives them in words."""

import math
from typing import Any

import numpy as np

from rerack_gym.look.compiling import compiled
from rerack_gym.look.random_streams import normal, uniform, whole
from rerack_skills.look.plane import clip, length, turned_back, wrapped
from rerack_skills.look.sight import (
    LONGEST_REACH_M,
    MOST_TARGETS,
    NAMED,
    ROBOT_RADIUS_M,
    SETTLED,
    SHORTEST_REACH_M,
    TARGET_RADIUS_M,
    is_in_view,
    line_of_sight,
    motion_of,
    room_at,
)

MOST_OBSTACLES, LONGEST_BUDGET, CLASSES = 12, 400, 10
MOST_DISCS = MOST_TARGETS + MOST_OBSTACLES
GAP_M = 0.75  # between solid things, so that the robot can always pass
BEST_CONTRAST = 5.0  # of a perfect view: the true class's lead in score, over noise of 1
LEGIBLE_RAD = math.radians(110)  # either side of a one-sided target's facing
COLLISION_COST = 0.01
# An observation: (ahead, left, radius) for the targets and then the obstacles, the confidence in
# each target's likeliest class, then these three.
CONFIDENCES = 3 * MOST_DISCS
STEPS_LEFT, TARGET_COUNT, DISC_COUNT, OBSERVED = range(
    CONFIDENCES + MOST_TARGETS, CONFIDENCES + MOST_TARGETS + 4
)

WORLD = np.dtype(
    [
        ("random_state", "u8"),
        *((name, "f8") for name in ("x", "y", "yaw")),
        *((name, "i8") for name in ("count", "solids", "steps_left", "collisions", "correct")),
        ("discs", "f8", (MOST_DISCS, 3)),  # the targets first
        ("facings", "f8", (MOST_TARGETS,)),  # NaN if it can be read from all round
        ("reaches", "f8", (MOST_TARGETS,)),  # from further off, it cannot be read
        ("classes", "i8", (MOST_TARGETS,)),
        ("confidences", "f8", (MOST_TARGETS,)),
        ("is_correct", "i8", (MOST_TARGETS,)),
        ("evidence", "f8", (MOST_TARGETS, CLASSES)),  # summed log likelihoods
    ]
)


@compiled
def start(worlds: Any, which: Any, seeds: Any, targets: int, budget: int, seen: Any) -> None:
    """Begin an episode in each of `which`. A `targets` or `budget` of 0 is the default."""
    for n, index in enumerate(which):
        world = worlds[index]
        world.random_state = seeds[n]
        world.count = targets or whole(world, 1, MOST_TARGETS)
        world.steps_left = budget or LONGEST_BUDGET
        world.solids = world.collisions = world.correct = 0
        world.evidence[:], world.confidences[:], world.is_correct[:] = 0.0, 1 / CLASSES, 0
        side_m = 4.5 + 1.9 * math.sqrt(world.count)
        for i in range(world.count):
            _add_disc(world, TARGET_RADIUS_M, side_m, False)
            world.classes[i] = whole(world, 0, CLASSES - 1)
            share = uniform(world, 0.0, 1.0) ** 2
            world.reaches[i] = SHORTEST_REACH_M + share * (LONGEST_REACH_M - SHORTEST_REACH_M)
            world.facings[i] = uniform(world, 0.0, math.tau) if whole(world, 0, 1) else math.nan
        for k in range(whole(world, 0, min(MOST_OBSTACLES, 2 + world.count))):
            _add_disc(world, uniform(world, 0.1, 0.5), side_m, k % 2 == 0)
        world.x, world.y = _free_place(world, 0.0, side_m, False)
        world.yaw = uniform(world, 0.0, math.tau)
        seen[index] = 0
        _observe(world, False, seen[index])


@compiled
def step(worlds: Any, actions: Any, seen: Any, rewards: Any, ended: Any) -> None:
    """A world whose episode has ended stays as it is, and pays 0."""
    for index, world in enumerate(worlds):
        rewards[index] = 0.0
        if ended[index]:
            continue
        distance, angle = motion_of(actions[index, 0], actions[index, 1])
        x = world.x + distance * math.cos(world.yaw + angle / 2)
        y = world.y + distance * math.sin(world.yaw + angle / 2)
        if room_at(x, y, world.discs[: world.solids]) >= ROBOT_RADIUS_M:
            world.x, world.y = x, y
        else:
            world.collisions += 1
            rewards[index] = -COLLISION_COST
        world.yaw += angle
        world.steps_left -= 1
        before = world.correct
        _observe(world, True, seen[index])
        rewards[index] += (world.correct - before) / world.count
        ended[index] = world.steps_left == 0 or world.confidences[: world.count].min() >= SETTLED


@compiled
def are_sound(observations: Any) -> bool:
    """Whether compiled code can read these observations safely."""
    for seen in observations:
        targets, discs = seen[TARGET_COUNT], seen[DISC_COUNT]
        is_counted = 1 <= targets <= MOST_TARGETS and targets <= discs <= MOST_DISCS
        if not (is_counted and math.isfinite(seen.sum())):
            return False
    return True


@compiled
def unpack(seen: Any) -> tuple[Any, Any]:
    """An observation's discs, and the confidences of the targets, which are the first of them."""
    discs = seen[: 3 * int(seen[DISC_COUNT])].reshape(-1, 3)
    return discs, seen[CONFIDENCES : CONFIDENCES + int(seen[TARGET_COUNT])]


@compiled
def _free_place(world: Any, radius: float, side_m: float, is_cover: bool) -> tuple[float, float]:
    """The floor is under half full, and grows if need be, so this ends within a few draws."""
    while True:
        x, y = uniform(world, -side_m / 2, side_m / 2), uniform(world, -side_m / 2, side_m / 2)
        if is_cover:
            target = whole(world, 0, world.count - 1)
            x, y = world.discs[target, 0] + 4 * x / side_m, world.discs[target, 1] + 4 * y / side_m
            is_cover = whole(world, 0, 19) > 0
        if room_at(x, y, world.discs[: world.solids]) >= radius + GAP_M:
            return x, y
        side_m *= 1.002


@compiled
def _add_disc(world: Any, radius: float, side_m: float, is_cover: bool) -> None:
    x, y = _free_place(world, radius, side_m, is_cover)
    disc = world.discs[world.solids]
    disc[0], disc[1], disc[2] = x, y, radius
    world.solids += 1


@compiled
def _quality(world: Any, i: int) -> float:
    x, y = world.discs[i, 0], world.discs[i, 1]
    quality = min(1.0, world.reaches[i] - length(x - world.x, y - world.y))
    if quality > 0 and not math.isnan(world.facings[i]):
        off_rad = abs(wrapped(math.atan2(world.y - y, world.x - x) - world.facings[i]))
        quality *= clip(2 * (LEGIBLE_RAD - off_rad), 0.0, 1.0)
    if quality <= 0:
        return 0.0
    return quality * line_of_sight(world.x, world.y, x, y, world.discs[: world.solids])[0] ** 2


@compiled
def _take_view(world: Any, i: int, contrast: float) -> None:
    """Scores are Gaussian, so contrast x score is the exact log likelihood: this is Bayes' rule."""
    best, total = 0, 0.0
    for k in range(CLASSES):
        world.evidence[i, k] += contrast * (normal(world) + contrast * (k == world.classes[i]))
        if world.evidence[i, k] > world.evidence[i, best]:
            best = k
    for k in range(CLASSES):
        total += math.exp(world.evidence[i, k] - world.evidence[i, best])
    world.confidences[i] = 1 / total
    is_correct = best == world.classes[i] and world.confidences[i] >= NAMED
    world.correct += is_correct - world.is_correct[i]
    world.is_correct[i] = is_correct


@compiled
def _observe(world: Any, is_looking: bool, seen: Any) -> None:
    cos, sin = math.cos(world.yaw), math.sin(world.yaw)
    for i in range(world.solids):
        dx, dy = world.discs[i, 0] - world.x, world.discs[i, 1] - world.y
        ahead, left = turned_back(dx, dy, cos, sin)
        seen[3 * i], seen[3 * i + 1], seen[3 * i + 2] = ahead, left, world.discs[i, 2]
        if i < world.count:
            quality = _quality(world, i) if is_looking and is_in_view(ahead, left) else 0.0
            if quality > 0:
                _take_view(world, i, BEST_CONTRAST * quality)
            seen[CONFIDENCES + i] = world.confidences[i]
    seen[STEPS_LEFT], seen[TARGET_COUNT] = world.steps_left, world.count
    seen[DISC_COUNT] = world.solids
