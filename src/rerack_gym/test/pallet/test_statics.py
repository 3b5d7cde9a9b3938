import math

import numpy as np
import pytest

from rerack_pallet import statics
from rerack_pallet.packing import Packed
from rerack_pallet.physics import MOVED_M, SimulationError, movements_m
from rerack_pallet.rules import BIN, Box, Placement, draw_sequence
from rerack_pallet.stack import Stack

POST, PLANK = (0, 0, 0, 3, 2, 1), (0, 0, 1, 5, 2, 1)


def build(places, weights, rule, limits=()):
    """The rows, or None if a box is refused."""
    rows = np.zeros((len(places), statics.COLUMNS))
    for k, (place, weight) in enumerate(zip(places, weights, strict=True)):
        limit = float(limits[k]) if k < len(limits) else math.inf
        if not statics.add_box(rows, k, tuple(map(float, place)), float(weight), limit, rule, True):
            return None
    return rows


@pytest.mark.parametrize(("support", "stands"), [(5, False), (5.2, False), (5.3, True)])
def test_the_centre_must_be_inside_the_shrunk_hull(support, stands):
    places = [(0, 0, 0, support, 4, 1), (0, 0, 1, 10, 4, 1)]
    assert (build(places, [1, 1], statics.STABLE) is not None) == stands


@pytest.mark.parametrize("rule", [statics.STABLE, statics.FIRM])
@pytest.mark.parametrize(("weight", "stands"), [(0.5, True), (5, False)])
def test_a_heavy_box_tips_the_one_below(rule, weight, stands):
    assert (build([POST, PLANK, (4, 0, 2, 1, 2, 1)], [1, 10, weight], rule) is not None) == stands


def test_two_supports_share_by_the_lever_rule():
    places = [(0, 0, 0, 1, 2, 1), (4, 0, 0, 1, 2, 1), (0, 0, 1, 7, 2, 1)]
    assert build(places, [1, 1, 8], statics.STABLE)[:2, statics.LOAD] == pytest.approx([2, 6])


@pytest.mark.parametrize("rule", [statics.NONE, statics.STABLE, statics.FIRM])
@pytest.mark.parametrize(("limit", "stands"), [(5, True), (4.9, False)])
def test_a_load_limit_counts_all_that_is_above(rule, limit, stands):
    tower = [(0, 0, z, 2, 2, 1) for z in range(3)]
    assert (build(tower, [1, 2, 3], rule, [limit]) is not None) == stands


def random_pile(seed, stability):
    """Yields the stack so far and a proposal, which joins it if it stands."""
    rng, stack, places, weights = np.random.default_rng(seed), Stack(BIN, stability), [], []
    for box in draw_sequence(rng, 3)[:60]:
        box = Box(box.length, box.width, 1, box.weight)  # equal heights make many bridges
        item = stack.item(box, 2)
        options = stack.grid_places(item)
        options = options[options[:, 2] <= np.quantile(options[:, 2], 0.5)] if len(options) else []
        if len(options):
            option = options[rng.integers(len(options))]
            place, stands = stack.placement(box, option), len(stack.standing(item, option[None]))
            yield stack, [*places, place], [*weights, box.weight], stands
            if stands:
                stack.add(item, option)
                places, weights = [*places, place], [*weights, box.weight]


@pytest.mark.parametrize("seed", range(2))
def test_rule_b_agrees_with_the_checker_on_random_piles(check, seed):
    verdicts = []
    for stack, places, weights, stands in random_pile(seed, "stable"):
        assert (check.rule_b(places, weights) is not None) == stands
        verdicts.append(stands)
        last = stack, places if stands else places[:-1], weights if stands else weights[:-1]
    assert last[0].rows[:, statics.LOAD] == pytest.approx(check.rule_b(*last[1:]))
    assert set(verdicts) == {0, 1}


@pytest.mark.parametrize("seed", range(3))
def test_a_firm_pile_is_balanced(check, seed):
    *_, (places, weights) = [pile[1:3] for pile in random_pile(seed, "firm") if pile[3]]
    assert len(places) > 20
    assert check.is_balanced(places, weights)


def test_the_checker_itself_finds_faults(check):
    for fault in ((8, 0, 0, 3, 1, 1), (1, 1, 0, 1, 1, 1), (0, 0, 2, 1, 1, 1)):
        with pytest.raises(AssertionError):
            check.geometry(BIN, [POST, fault])
    assert not check.is_balanced([POST, PLANK, (4, 0, 2, 1, 2, 1)], [1, 10, 5])


@pytest.mark.parametrize(("weight", "moved"), [(0.5, []), (5, [1, 2])])
def test_physics_names_the_boxes_that_fall(weight, moved):
    places = [POST, PLANK, (4, 0, 2, 1, 2, 1)]
    packed = [Packed(k, 0, Placement(*place)) for k, place in enumerate(places)]
    boxes = [Box(*place[3:], mass) for place, mass in zip(places, (1, 10, weight), strict=True)]
    assert [k for k, far in movements_m(packed, boxes, 0.1).items() if far > MOVED_M] == moved


def test_physics_refuses_too_many_boxes():
    with pytest.raises(SimulationError, match="limit of 500"):
        movements_m([Packed(0, 0, Placement(*POST))] * 501, [Box(3, 2, 1)], 0.1)
