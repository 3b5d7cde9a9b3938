import itertools

import numpy as np
import pytest

from rerack_core.geometry import lengths
from rerack_skills.driving.routes import ROOMY_M, TIGHT_M, clearance_along, plan_route

START, GOAL = np.array([0.0, 0.0]), np.array([4.0, 0.0])


def wall(start, end):
    return np.linspace(start, end, 200)


def room_and_length(route, obstacles):
    room = min(clearance_along(a, b, obstacles) for a, b in itertools.pairwise(route))
    return room, lengths(np.diff(route, axis=0)).sum()


def test_an_open_floor_is_crossed_in_a_straight_line():
    assert plan_route(START, GOAL, np.empty((0, 2))).tolist() == [[0, 0], [4, 0]]


@pytest.mark.parametrize("seed", range(10))
def test_a_route_joins_its_ends_and_keeps_clear(seed):
    rng = np.random.default_rng(seed)
    corners = rng.uniform((1, -1.5), (3, 1.5), (4, 2))
    obstacles = np.vstack([wall(corner, corner + rng.uniform(-0.6, 0.6, 2)) for corner in corners])
    route = plan_route(START, GOAL, obstacles)
    assert route[[0, -1]].tolist() == [[0, 0], [4, 0]]
    assert room_and_length(route, obstacles)[0] > TIGHT_M - 0.03


def test_a_wall_is_rounded_by_nearly_the_shortest_roomy_way():
    obstacles = wall((2, -0.7), (2, 3))
    room, length = room_and_length(plan_route(START, GOAL, obstacles), obstacles)
    assert room > ROOMY_M - 0.06
    assert length < 1.03 * 2 * np.hypot(2, 0.7 + ROOMY_M)


@pytest.mark.parametrize(("gap_m", "passes"), [(0.5, True), (0.3, False)])
def test_a_door_is_used_only_if_the_robot_fits(gap_m, passes):
    corners = [(3, gap_m / 2), (3, 1), (5, 1), (5, -1), (3, -1), (3, -gap_m / 2)]
    room = np.vstack([wall(a, b) for a, b in itertools.pairwise(corners)])
    assert (plan_route(START, GOAL, room) is not None) == passes


def test_a_robot_that_stands_too_close_can_leave():
    assert plan_route(START, GOAL, wall((0.12, -0.5), (0.12, 0.5))) is not None
