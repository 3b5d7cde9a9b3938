"""Agents that learn nothing. Each sees only the observations, and remembers what it likes."""

import math
from typing import Any

import numpy as np

from rerack_gym.look.compiling import compiled
from rerack_gym.look.random_streams import whole
from rerack_gym.look.solid.rules import STEPS_LEFT, unpack
from rerack_skills.look.plane import clip, length, turned_back
from rerack_skills.look.senses import SIDES, side_of
from rerack_skills.look.sight import (
    MOST_TARGETS,
    ROBOT_RADIUS_M,
    SETTLED,
    TURN_RAD,
    WHEEL_M,
    is_in_view,
    line_of_sight,
    motion_of,
    room_at,
    usual_quality,
)

STANDOFF_M, ARRIVED_M, BERTH_M = 1.95, 0.25, ROBOT_RADIUS_M + 0.06
HERE = SIDES  # a view is a target and one of its sides, or this: from where the robot stands
TARGET, SIDE = range(2)
LEGS, HORIZON, TRIALS, DISCOUNT = 4, 40, 6, 0.95
FADING = 0.998  # of what has been tried, so that no side is given up for ever

STATE = np.dtype(
    [
        ("random_state", "u8"),
        ("yaw", "f8"),
        ("steps", "i8"),
        ("tried", "f8", (MOST_TARGETS, SIDES)),  # the quality of the views that did not settle it
        ("confidences", "f8", (MOST_TARGETS,)),
        ("plan", "i8", (LEGS, 2)),
    ]
)


@compiled
def handmade(states: Any, observations: Any, actions: Any) -> None:
    """The original's, fitted to these rules: the nearest target, from its nearest untried side."""
    for index, state in enumerate(states):
        discs, confidences = unpack(observations[index])
        _remember(state, discs, confidences)
        view, nearest, best = state.plan[0], math.inf, -math.inf
        if state.steps == 1 or confidences[view[TARGET]] >= SETTLED:
            for i in range(len(confidences)):
                if confidences[i] < SETTLED and length(discs[i, 0], discs[i, 1]) < nearest:
                    nearest, view[TARGET] = length(discs[i, 0], discs[i, 1]), i
        for side in range(SIDES):
            rate = _rate(state, discs, view[TARGET], side, best)
            if rate > best:
                best, view[SIDE] = rate, side
        _act(state, discs, actions[index])


@compiled
def greedy(states: Any, observations: Any, actions: Any) -> None:
    """Next best view: the one that is likeliest to settle a target, for each step that it takes."""
    for index, state in enumerate(states):
        discs, confidences = unpack(observations[index])
        _remember(state, discs, confidences)
        _choose_greedily(state, discs, confidences, state.plan[0])
        _act(state, discs, actions[index])


@compiled
def planner(states: Any, observations: Any, actions: Any) -> None:
    """Receding horizon: at each step, try changes to a tour of views on a model. Keep the best."""
    trial, chances = np.empty((LEGS, 2), np.int64), np.empty(MOST_TARGETS)
    for index, state in enumerate(states):
        discs, confidences = unpack(observations[index])
        if observations[index, STEPS_LEFT] == 0 or confidences.min() >= SETTLED:
            continue
        _remember(state, discs, confidences)
        plan = state.plan
        for _ in range(LEGS):
            if _promise(state, discs, confidences, plan[0]) < 0.05:
                plan[:-1] = plan[1:].copy()
                _choose_at_random(state, discs, confidences, plan[-1])
        best = _value(state, discs, confidences, plan, chances)
        for n in range(TRIALS):
            leg = whole(state, 0, LEGS - 1) if n else 0
            trial[:] = plan
            if whole(state, 0, 1):
                trial[leg + 1 :] = plan[leg:-1]
            if n == 0:
                _choose_greedily(state, discs, confidences, trial[0])
            elif n % 2:
                _choose_at_random(state, discs, confidences, trial[leg])
            else:
                trial[leg, SIDE] = (plan[leg, SIDE] + whole(state, -2, 2)) % SIDES
            value = _value(state, discs, confidences, trial, chances)
            if value > best or (n == 0 and best < 1e-3):  # nothing is within the horizon
                best, plan[:] = value, trial
        _act(state, discs, actions[index])


@compiled
def _remember(state: Any, discs: Any, confidences: Any) -> None:
    state.steps += 1
    for i in range(len(confidences)):
        ahead, left = discs[i, 0], discs[i, 1]
        is_rising = confidences[i] > state.confidences[i] + 0.05 and state.steps > 1
        state.confidences[i] = confidences[i]
        if confidences[i] < SETTLED and is_in_view(ahead, left) and not is_rising:
            side, quality = side_of(state.yaw, ahead, left), _quality(discs, i, 0.0, 0.0)
            for k in range(-1, 2):
                near, share = (side + k) % SIDES, 0.9 if k else 1.0
                state.tried[i, near] = max(state.tried[i, near], share * quality)
        for k in range(SIDES):
            state.tried[i, k] *= FADING


@compiled
def _quality(discs: Any, i: int, x: float, y: float) -> float:
    shown = line_of_sight(x, y, discs[i, 0], discs[i, 1], discs)[0]
    return shown**2 * usual_quality(length(discs[i, 0] - x, discs[i, 1] - y))


@compiled
def _chance(state: Any, discs: Any, i: int, x: float, y: float) -> float:
    """That a view from there settles the target, as far as it is better than those tried."""
    dx, dy = discs[i, 0] - x, discs[i, 1] - y
    if not is_in_view(length(dx, dy), 0.0):
        return 0.0
    return max(0.0, _quality(discs, i, x, y) - state.tried[i, side_of(state.yaw, dx, dy)])


@compiled
def _place(state: Any, discs: Any, i: int, side: int, x: float, y: float) -> tuple[float, float]:
    if side == HERE:
        return x, y
    heading = (side + 0.5) * math.tau / SIDES - state.yaw
    return (
        discs[i, 0] - STANDOFF_M * math.cos(heading),
        discs[i, 1] - STANDOFF_M * math.sin(heading),
    )


@compiled
def _promise(state: Any, discs: Any, confidences: Any, view: Any) -> float:
    x, y = _place(state, discs, view[TARGET], view[SIDE], 0.0, 0.0)
    return (confidences[view[TARGET]] < SETTLED) * _chance(state, discs, view[TARGET], x, y)


@compiled
def _rate(state: Any, discs: Any, i: int, side: int, to_beat: float) -> float:
    x, y = _place(state, discs, i, side, 0.0, 0.0)
    steps = 2 + (length(x, y) / WHEEL_M) + abs(math.atan2(discs[i, 1], discs[i, 0])) / TURN_RAD
    if 1 / steps <= to_beat or (side != HERE and room_at(x, y, discs) < BERTH_M):
        return -1.0
    return _chance(state, discs, i, x, y) / steps


@compiled
def _choose_greedily(state: Any, discs: Any, confidences: Any, view: Any) -> None:
    best = 0.0
    for i in range(len(confidences)):
        for side in range(SIDES + 1 if confidences[i] < SETTLED else 0):
            rate = _rate(state, discs, i, side, best)
            if rate > best:
                best, view[TARGET], view[SIDE] = rate, i, side


@compiled
def _choose_at_random(state: Any, discs: Any, confidences: Any, view: Any) -> None:
    """The nearer of two open targets, from about the robot's side of it."""
    nearest, found = math.inf, 0
    while found < 2:
        i = whole(state, 0, len(confidences) - 1)
        if confidences[i] < SETTLED:
            found += 1
            if length(discs[i, 0], discs[i, 1]) < nearest:
                nearest, view[TARGET] = length(discs[i, 0], discs[i, 1]), i
    side = side_of(state.yaw, discs[view[TARGET], 0], discs[view[TARGET], 1])
    view[SIDE] = (side + whole(state, -3, 3)) % SIDES if whole(state, 0, 4) else HERE


@compiled
def _value(state: Any, discs: Any, confidences: Any, plan: Any, chances: Any) -> float:
    """The discounted number of targets that the tour should settle, those on its way included."""
    x = y = yaw = value = 0.0
    chances[:], leg = 0.0, 0
    for step in range(HORIZON):
        goal = plan[leg, TARGET]
        to_x, to_y = _place(state, discs, goal, plan[leg, SIDE], x, y)
        distance, angle = motion_of(*_steer(discs, goal, to_x, to_y, x, y, yaw))
        x, y = x + distance * math.cos(yaw + angle / 2), y + distance * math.sin(yaw + angle / 2)
        yaw += angle
        cos, sin = math.cos(yaw), math.sin(yaw)
        for i in range(len(confidences)):
            ahead, left = turned_back(discs[i, 0] - x, discs[i, 1] - y, cos, sin)
            if confidences[i] < SETTLED and is_in_view(ahead, left):
                gain = max(0.0, _chance(state, discs, i, x, y) - chances[i])
                chances[i] += gain
                value += gain * DISCOUNT**step
        is_there = distance == 0 and abs(angle) < TURN_RAD
        leg += is_there or chances[goal] > 0.9 or confidences[goal] >= SETTLED
        if leg == LEGS:
            break
    return value


@compiled
def _act(state: Any, discs: Any, action: Any) -> None:
    goal = state.plan[0, TARGET]
    x, y = _place(state, discs, goal, state.plan[0, SIDE], 0.0, 0.0)
    action[0], action[1] = _steer(discs, goal, x, y, 0.0, 0.0, 0.0)
    state.yaw += TURN_RAD * action[1]


@compiled
def _steer(
    discs: Any, goal: int, to_x: float, to_y: float, x: float, y: float, yaw: float
) -> tuple[float, float]:
    """Drive to a place, round whatever is in the way, and there face the target."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    way = length(to_x - x, to_y - y)
    if way < ARRIVED_M:
        ahead, left = turned_back(discs[goal, 0] - x, discs[goal, 1] - y, cos, sin)
        return 0.0, clip(math.atan2(left, ahead) / TURN_RAD, -1.0, 1.0)
    way_x, way_y, swerve, first = (to_x - x) / way, (to_y - y) / way, 0.0, way
    for k in range(len(discs)):
        along, left = turned_back(discs[k, 0] - x, discs[k, 1] - y, way_x, way_y)
        berth = discs[k, 2] + BERTH_M
        if 0 < along < first and abs(left) < berth:
            tangent = math.asin(min(1.0, berth / length(along, left)))
            first, swerve = along, math.atan2(left, along) - math.copysign(tangent, left)
    ahead, left = turned_back(way_x, way_y, cos, sin)
    ahead, left = turned_back(ahead, left, math.cos(swerve), -math.sin(swerve))
    # Backing up saves two half turns, if the target is still in front and the way is short.
    is_facing = turned_back(discs[goal, 0] - x, discs[goal, 1] - y, cos, sin)[0] > 0
    gear = -1.0 if ahead < -0.5 and way < 1.5 and is_facing else 1.0
    bearing = math.atan2(gear * left, gear * ahead)
    speed, turn = gear * (abs(bearing) < 1.2), clip(bearing / TURN_RAD, -1.0, 1.0)
    distance, angle = motion_of(speed, turn)
    x, y = x + distance * math.cos(yaw + angle / 2), y + distance * math.sin(yaw + angle / 2)
    return speed * (room_at(x, y, discs) > ROBOT_RADIUS_M + 1e-4), turn
