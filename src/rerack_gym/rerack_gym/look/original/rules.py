"""The rules of ReLOaD's simple simulator (Anwealso/ReLOaD), in its own units of length."""

import math
from typing import Any

import numpy as np

from rerack_gym.look.compiling import compiled
from rerack_gym.look.random_streams import normal, uniform, whole
from rerack_skills.look.plane import clip, length, turned_back

SIDE, MARGIN = 500, 25
DIAGONAL = SIDE * math.sqrt(2)
MOST_TARGETS, LONGEST_BUDGET, CLASSES = 5, 400, 10
STRIDE, TURN_RAD = 20.0, math.radians(20)
HALF_VIEW_RAD = math.radians(15)
VIEW_SLOPE = math.tan(HALF_VIEW_RAD)
NOISE = 0.1
REWARD_SCALE = 10.0
# An observation: (right, ahead, entropy) for each slot, then these two.
STEPS_LEFT, TARGET_COUNT, OBSERVED = 15, 16, 17

WORLD = np.dtype(
    [
        ("random_state", "u8"),
        *((name, "f8") for name in ("x", "y", "yaw", "earned")),
        *((name, "i8") for name in ("count", "steps_left", "collisions", "correct")),
        ("places", "f8", (MOST_TARGETS, 2)),
        ("facings", "f8", (MOST_TARGETS,)),
        ("classes", "i8", (MOST_TARGETS,)),
        ("views", "i8", (MOST_TARGETS,)),
        ("entropies", "f8", (MOST_TARGETS,)),  # the mean over the views
        # The sum of the class vectors' logarithms. It gives `correct`, and earns no reward.
        ("evidence", "f8", (MOST_TARGETS, CLASSES)),
        ("is_correct", "i8", (MOST_TARGETS,)),
    ]
)


@compiled
def start(worlds: Any, which: Any, seeds: Any, targets: int, budget: int, seen: Any) -> None:
    """Begin an episode in each of `which`. A `targets` or `budget` of 0 is drawn at random."""
    for n, index in enumerate(which):
        world = worlds[index]
        world.random_state = seeds[n]
        world.count = targets or 1 + round(uniform(world, 0.0, MOST_TARGETS - 1.0))
        world.steps_left = budget or 1 + round(uniform(world, 0.0, LONGEST_BUDGET - 1.0))
        world.x, world.y, world.yaw = _any_pose(world)
        for i in range(world.count):
            world.places[i, 0], world.places[i, 1], world.facings[i] = _any_pose(world)
            world.classes[i] = whole(world, 0, CLASSES - 1)
        world.views[:], world.entropies[:], world.evidence[:] = 0, 1.0, 0.0
        world.earned, world.correct, world.is_correct[:] = 0.0, 0, 0
        seen[index] = 0
        _observe(world, False, seen[index])


@compiled
def step(worlds: Any, actions: Any, seen: Any, rewards: Any, ended: Any) -> None:
    """A world whose episode has ended stays as it is, and pays 0."""
    for index, world in enumerate(worlds):
        rewards[index] = 0.0
        if ended[index]:
            continue
        speed, turn = clip(actions[index, 0], -1.0, 1.0), clip(actions[index, 1], -1.0, 1.0)
        world.x = clip(world.x + STRIDE * speed * math.cos(world.yaw), MARGIN, SIDE - MARGIN)
        world.y = clip(world.y + STRIDE * speed * math.sin(world.yaw), MARGIN, SIDE - MARGIN)
        world.yaw += TURN_RAD * turn
        world.steps_left -= 1
        rewards[index] = REWARD_SCALE * _observe(world, True, seen[index])
        world.earned += rewards[index]
        ended[index] = world.steps_left == 0


@compiled
def are_sound(observations: Any) -> bool:
    """Whether compiled code can read these observations safely."""
    for seen in observations:
        if not (1 <= seen[TARGET_COUNT] <= MOST_TARGETS and math.isfinite(seen.sum())):
            return False
    return True


@compiled
def is_in_view(ahead: float, left: float) -> bool:
    """Whether a target is within the camera's cone."""
    return abs(left) <= VIEW_SLOPE * ahead


@compiled
def confidence_at(distance: float, off_front_rad: float) -> float:
    """How sure the detector is of a target from there."""
    return 0.8 * math.exp(-3 * distance / DIAGONAL) + 0.2 * (1 - off_front_rad / math.pi)


@compiled
def take_view(world: Any, target: int, confidence: float) -> float:
    """Draw one class vector, add it to the evidence, and return its base-10 entropy."""
    # The wrong classes' draws are made twice, to scale them without storing them.
    before, total = world.random_state, 0.0
    for _ in range(CLASSES - 1):
        total += uniform(world, 0.0, 1.0)
    world.random_state, entropy, truth = before, 0.0, world.classes[target]
    for n in range(1, CLASSES + 1):
        if n < CLASSES:
            chance = uniform(world, 0.0, 1.0) * (1 - confidence) / total
        else:
            chance = clip(confidence + NOISE * normal(world), 0.0, 1.0)
        log = math.log(max(chance, 1e-9))
        world.evidence[target, (truth + n) % CLASSES] += log
        entropy -= chance * log
    return entropy / math.log(10)


@compiled
def _any_pose(world: Any) -> tuple[float, float, float]:
    x, y = whole(world, MARGIN, SIDE - MARGIN - 1), whole(world, MARGIN, SIDE - MARGIN - 1)
    return float(x), float(y), math.radians(whole(world, 0, 359))


@compiled
def _observe(world: Any, is_looking: bool, seen: Any) -> float:
    """Fill the observation. Returns the mean over the targets of 1 - entropy."""
    cos, sin, gain = math.cos(world.yaw), math.sin(world.yaw), 0.0
    for i in range(world.count):
        dx, dy = world.places[i, 0] - world.x, world.places[i, 1] - world.y
        ahead, left = turned_back(dx, dy, cos, sin)
        if is_looking and is_in_view(ahead, left):
            distance, facing = length(dx, dy), world.facings[i]
            along = -(dx * math.cos(facing) + dy * math.sin(facing)) / distance
            entropy = take_view(world, i, confidence_at(distance, math.acos(clip(along, -1, 1))))
            world.views[i] += 1
            is_correct = world.evidence[i].argmax() == world.classes[i]
            world.correct += is_correct - world.is_correct[i]
            world.is_correct[i] = is_correct
            world.entropies[i] += (entropy - world.entropies[i]) / world.views[i]
        seen[3 * i], seen[3 * i + 1], seen[3 * i + 2] = -left, ahead, world.entropies[i]
        gain += 1 - world.entropies[i]
    seen[STEPS_LEFT], seen[TARGET_COUNT] = world.steps_left, world.count
    return gain / world.count
