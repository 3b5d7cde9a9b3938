"""Which layouts a scenario may have."""

import math

import pytest

from rerack_core.errors import InputError
from rerack_core.scenario import load_scenario


@pytest.fixture
def load(tmp_path):
    def load(obstacles=(), dumbbell=(1.06, 0), blocks=((-2.4, 0),)):
        boxes = [{"x": x, "y": y, "size": [*size]} for x, y, *size in obstacles]
        listed = [{"label": k, "x": x, "y": y} for k, (x, y) in enumerate(blocks, 1)]
        (tmp_path / "world.yaml").write_text(
            "robot: {x: 0, y: 0}\n"
            f"dumbbells: [{{color: red, x: {dumbbell[0]}, y: {dumbbell[1]}}}]\n"
            f"blocks: {listed}\nobstacles: {boxes}\ngoal: {{red: 1}}"
        )
        return load_scenario(tmp_path / "world.yaml")

    return load


def room(door_m):
    """Four walls round block 1 that cross at their corners, with a door towards the robot."""
    beside = [(-1, side * (door_m / 2 + 0.6), 0.1, 1.2, 1) for side in (-1, 1)]
    return [(-2.2, 1.2, 2.6, 0.1, 1), (-2.2, -1.2, 2.6, 0.1, 1), (-3.4, 0, 0.1, 2.6, 1), *beside]


def test_walls_may_cross_each_other_but_not_a_prop(load):
    assert len(load(room(door_m=0.5)).obstacles) == 5
    with pytest.raises(InputError, match="overlaps block 1"):
        load([(-2.4, 1, 0.1, 2, 1)])


@pytest.mark.parametrize("degrees", range(0, 360, 15))
def test_a_dumbbell_that_touches_the_robot_is_refused(load, degrees):
    x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    with pytest.raises(InputError, match=r"line 2 .*red dumbbell (touches|overlaps) the robot"):
        load(dumbbell=(round(0.2 * x, 3), round(0.2 * y, 3)))
    assert load(dumbbell=(round(0.4 * x, 3), round(0.4 * y, 3)))


def test_only_a_low_box_may_stand_under_the_arm(load):
    assert load([(0.2, 0, 0.1, 0.1, 0.1)])
    with pytest.raises(InputError, match="touches the robot"):
        load([(0.2, 0, 0.1, 0.1, 0.5)])


@pytest.mark.parametrize(
    "layout",
    [
        {"obstacles": [(-1.7, 0, 0.2, 0.2, 0.5)]},
        {"obstacles": room(door_m=0.2)},
        {"blocks": [(-2.4, 0), (-1.5, 0)]},
    ],
)
def test_a_goal_with_no_reachable_front_is_refused(load, layout):
    with pytest.raises(InputError, match=r"line 3 \(blocks\[0\]\).*front of block 1"):
        load(**layout)


def test_one_of_two_fronts_is_enough_and_a_block_that_is_no_goal_needs_none(load):
    assert load(blocks=[(-1.5, -1.65), (-1.5, -0.45)])
    assert load(blocks=[(-1.5, 0), (-2.4, 0)])
