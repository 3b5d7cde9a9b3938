"""Agents that learn nothing. Each sees only the observations, and remembers what it likes."""

import math
from typing import Any

import numpy as np

from rerack_gym.look.compiling import compiled
from rerack_gym.look.original.memory import MEMORY, expected_gain, gain_table, remember
from rerack_gym.look.original.rules import (
    MOST_TARGETS,
    STEPS_LEFT,
    STRIDE,
    TARGET_COUNT,
    TURN_RAD,
    is_in_view,
)
from rerack_gym.look.random_streams import whole
from rerack_skills.look.plane import clip, length, turned_back, wrapped

HANDMADE_STANDOFF, STANDOFF = 20.0, 2.0
LEGS, HORIZON, TRIALS, FIRST_TRIALS, LONGEST_DWELL = 6, 100, 4, 200, 20
TARGET, GEAR, DWELL = range(3)  # a leg: go to a target forwards (1) or backwards (-1), and watch it

STATE = np.dtype(
    [
        *MEMORY.descr,
        *((name, "i8") for name in ("steps", "goal", "patience")),
        ("visited", "i8", (MOST_TARGETS,)),
        ("plan", "i8", (LEGS, 3)),
    ]
)


def handmade(states: Any, observations: Any, actions: Any) -> None:
    """The original's: go to the nearest unvisited target, and watch it for its share of time."""
    _handmade(states, observations, actions)


def greedy(states: Any, observations: Any, actions: Any) -> None:
    """Next best view: go where one more view gains the most for each step that it takes."""
    _greedy(states, observations, gain_table(), actions)


def planner(states: Any, observations: Any, actions: Any) -> None:
    """Receding horizon: at each step, try changes to a tour on a model, and keep the best."""
    _planner(states, observations, gain_table(), actions)


@compiled
def _handmade(states: Any, observations: Any, actions: Any) -> None:
    for index, state in enumerate(states):
        seen = observations[index]
        count = int(seen[TARGET_COUNT])
        if state.steps == 0:
            state.patience = max(1, int(seen[STEPS_LEFT]) // count)
        if state.steps % state.patience == 0:
            nearest = math.inf
            for i in range(count):
                if not state.visited[i] and length(seen[3 * i], seen[3 * i + 1]) < nearest:
                    nearest, state.goal = length(seen[3 * i], seen[3 * i + 1]), i
            state.visited[state.goal] = True
        state.steps += 1
        ahead, left = seen[3 * state.goal + 1], -seen[3 * state.goal]
        bearing = math.atan2(left, ahead)
        actions[index, 0] = abs(bearing) < 0.02 and ahead > HANDMADE_STANDOFF
        actions[index, 1] = clip(bearing / TURN_RAD, -1.0, 1.0)


@compiled
def _greedy(states: Any, observations: Any, table: Any, actions: Any) -> None:
    for index, state in enumerate(states):
        seen = observations[index]
        remember(state, seen, table)
        best = -math.inf
        for i in range(int(seen[TARGET_COUNT])):
            ahead, left = seen[3 * i + 1], -seen[3 * i]
            gain = expected_gain(STANDOFF, _frontal(state, i, state.yaw, ahead, left), table)
            steps = 1 + length(ahead, left) / STRIDE + abs(math.atan2(left, ahead)) / TURN_RAD
            rate = (gain - state.gains[i]) / (state.views[i] + 1) / steps
            if rate > best:
                best = rate
                actions[index, 0], actions[index, 1] = _steer(ahead, left, 1)
        state.yaw += TURN_RAD * actions[index, 1]


@compiled
def _planner(states: Any, observations: Any, table: Any, actions: Any) -> None:
    trial, totals = np.empty((LEGS, 3), np.int64), np.empty((2, MOST_TARGETS))
    for index, state in enumerate(states):
        seen, plan = observations[index], state.plan
        count = int(seen[TARGET_COUNT])
        if seen[STEPS_LEFT] == 0:
            continue
        remember(state, seen, table)
        if state.steps == 0:
            for leg in range(LEGS):
                plan[leg, TARGET], plan[leg, GEAR], plan[leg, DWELL] = leg % count, -1, 3
        best = _value(state, seen, plan, table, totals)
        for _ in range(TRIALS if state.steps else FIRST_TRIALS):
            trial[:] = plan
            _vary(state, trial, count)
            value = _value(state, seen, trial, table, totals)
            if value > best:
                best, plan[:] = value, trial
        state.steps += 1
        ahead, left = seen[3 * plan[0, TARGET] + 1], -seen[3 * plan[0, TARGET]]
        actions[index, 0], actions[index, 1] = _steer(ahead, left, plan[0, GEAR])
        state.yaw += TURN_RAD * actions[index, 1]
        plan[0, DWELL] -= _has_arrived(ahead, left)
        if plan[0, DWELL] < 0:
            plan[:-1] = plan[1:].copy()
            plan[-1, DWELL] = LONGEST_DWELL


@compiled
def _vary(state: Any, plan: Any, count: int) -> None:
    leg, other, change = whole(state, 0, count - 1), whole(state, 0, LEGS - 1), whole(state, 0, 3)
    if change == 0:
        plan[leg, TARGET], plan[other, TARGET] = plan[other, TARGET], plan[leg, TARGET]
    elif change == 1:
        plan[other, TARGET] = whole(state, 0, count - 1)
    elif change == 2:
        plan[leg, GEAR] *= -1
    else:
        plan[leg, DWELL] = whole(state, 0, LONGEST_DWELL)


@compiled
def _value(state: Any, seen: Any, plan: Any, table: Any, totals: Any) -> float:
    """The expected return, as if nothing more were seen past the horizon."""
    count, steps_left = int(seen[TARGET_COUNT]), int(seen[STEPS_LEFT])
    gains, views = totals[0], totals[1]
    gains[:], views[:] = state.gains, state.views
    x = y = yaw = value = 0.0
    cos, sin, leg, dwelt = 1.0, 0.0, 0, 0
    for step in range(min(HORIZON, steps_left)):
        goal = plan[leg, TARGET]
        ahead, left = turned_back(seen[3 * goal + 1] - x, -seen[3 * goal] - y, cos, sin)
        speed, turn = _steer(ahead, left, plan[leg, GEAR])
        dwelt += _has_arrived(ahead, left)
        if dwelt > plan[leg, DWELL] and leg < LEGS - 1:
            leg, dwelt = leg + 1, 0
        x, y, yaw = x + STRIDE * speed * cos, y + STRIDE * speed * sin, yaw + TURN_RAD * turn
        cos, sin = math.cos(yaw), math.sin(yaw)
        for i in range(count):
            dx, dy = seen[3 * i + 1] - x, -seen[3 * i] - y
            if is_in_view(*turned_back(dx, dy, cos, sin)):
                gain = expected_gain(length(dx, dy), _frontal(state, i, state.yaw, dx, dy), table)
                views[i] += 1
                change = (gain - gains[i]) / views[i]
                gains[i] += change
                value += change * (steps_left - step)
    return value


@compiled
def _frontal(state: Any, i: int, yaw: float, ahead: float, left: float) -> float:
    x, y = turned_back(state.fronts[i, 0], state.fronts[i, 1], math.cos(yaw), math.sin(yaw))
    return -(x * ahead + y * left) / length(ahead, left)


@compiled
def _has_arrived(ahead: float, left: float) -> bool:
    return ahead < 2 * STANDOFF and is_in_view(ahead, left)


@compiled
def _steer(ahead: float, left: float, gear: int) -> tuple[float, float]:
    """Towards having the target just ahead. Backwards, that is reached by passing over it."""
    if _has_arrived(ahead, left):
        return 0.0, 0.0
    distance = length(ahead, left)
    is_aligned = abs(left) < 0.25 * STANDOFF
    if gear * ahead > 0.5 * distance or (is_aligned and distance < STRIDE):
        gap = ahead - STANDOFF if is_aligned else ahead - gear * min(0.5 * distance, STRIDE)
        speed = clip(gap / STRIDE, -1.0, 1.0)
    else:
        speed = 0.0
    ahead -= STRIDE * speed
    if is_aligned and 0 < ahead < 2 * STANDOFF:
        gear = 1
    bearing = wrapped(math.atan2(left, ahead) + (math.pi if gear < 0 else 0.0))
    return speed, clip(bearing / TURN_RAD, -1.0, 1.0)
