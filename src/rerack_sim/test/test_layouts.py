import math

import pytest

from rerack_core.props import COLORS
from rerack_core.scenario import load_scenario, save_scenario
from rerack_sim.layouts import LAYOUTS, random_world, shuffled_course


def test_there_are_36_different_shuffles():
    def slots(scenario):
        return frozenset([*scenario.dumbbells.items(), *scenario.blocks.items()])

    assert len({slots(shuffled_course(number)) for number in range(72)}) == 36


@pytest.mark.parametrize("layout", LAYOUTS.values())
@pytest.mark.parametrize("seed", range(5))
def test_a_layout_is_a_valid_scenario_and_its_file_replays_it(layout, seed, tmp_path):
    save_scenario(layout(seed), tmp_path / "world.yaml")
    assert load_scenario(tmp_path / "world.yaml") == layout(seed)


def test_random_worlds_cover_their_stated_ranges():
    worlds = [random_world(seed) for seed in range(40)]
    assert {len(world.dumbbells) for world in worlds} == {2, 3, 4, 5, 6}
    assert {len(world.obstacles) for world in worlds} == {0, 1, 2, 3}
    assert {color for world in worlds for color in world.dumbbells} == set(COLORS)
    assert max(len(world.blocks) for world in worlds) == 6
    assert max(math.dist(w.robot.xy, b.xy) for w in worlds for b in w.blocks.values()) > 4.5
