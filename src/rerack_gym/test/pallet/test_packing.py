import dataclasses

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rerack_core.errors import InputError
from rerack_gym.pallet.made_up_orders import draw_order
from rerack_gym.pallet.scoring import Benchmark
from rerack_pallet.lists.from_bed_bpp import read_bed_bpp
from rerack_pallet.packing import pack
from rerack_pallet.pallets import pallet_size
from rerack_pallet.physics import MOVED_M, movements_m
from rerack_pallet.planners import make_planner
from rerack_pallet.rules import BIN, SETTINGS, Box, Rules, Size, draw_sequence

GREEDY = make_planner(effort=0)


def sequence(seed, setting=2):
    return draw_sequence(np.random.default_rng(seed), setting)


@pytest.mark.parametrize("method", ["learned", "sac", "dbl", "hm"])
@pytest.mark.parametrize("setting", SETTINGS)
def test_every_placement_in_the_benchmarks_is_legal(check, setting, method):
    packing = pack(sequence(setting, setting), BIN, SETTINGS[setting], make_planner(method, 5))
    check.packing(packing, SETTINGS[setting])
    assert [packed.number for packed in packing.packed] == list(range(packing.decisions - 1))
    assert all(number % 1 == 0 for packed in packing.packed for number in packed.placement)
    assert packing.utilisation > 0.4


@pytest.mark.parametrize(
    ("setting", "buffer", "least"), [("1", 1, 0.76), ("2", 1, 0.87), ("2", 5, 0.92)]
)
def test_the_shipped_values_fill_the_bin(setting, buffer, least):
    assert Benchmark(setting, 7, buffer).score(GREEDY, range(15))["utilisation"] > least


@pytest.mark.parametrize(
    ("rules", "effort"),
    [
        (Rules(6, "none", "stop"), 30),
        (Rules(2, "firm", "stop"), 10),
        (Rules(6, "none", "stop", buffer=3), 10),
        (Rules(6, "stable", "stop", lookahead=4, buffer=2), 3),
    ],
)
def test_a_search_is_legal_and_changes_the_plan(check, rules, effort):
    packing = pack(sequence(1), BIN, rules, make_planner(effort=effort))
    check.packing(packing, rules)
    assert packing.packed != pack(sequence(1), BIN, rules, GREEDY).packed


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize(("lookahead", "buffer"), [(1, 1), (3, 1), (1, 3), (4, 2)])
def test_a_placement_depends_only_on_the_boxes_seen(real, lookahead, buffer):
    boxes, pallet = draw_order(np.random.default_rng(3)) if real else (sequence(3), BIN)
    rules, planner = Rules(lookahead=lookahead, buffer=buffer), make_planner(effort=5)
    odd = [Box(2.5, 1.25, 7, 1), Box(411, 333, 1, 90)]
    one, other = (pack(boxes[:9] + rest, pallet, rules, planner) for rest in (boxes[9:12], odd))
    decided = 10 - max(lookahead, buffer)
    assert one.packed[:decided] == other.packed[:decided]
    assert all(packed.number < k + buffer for k, packed in enumerate(one.packed))


def test_the_bin_at_another_scale_gives_the_same_plan():
    boxes = sequence(4)
    large = [Box(*(120 * side for side in box.size)) for box in boxes]
    small = pack(boxes, BIN, SETTINGS[1], GREEDY).packed
    scaled = pack(large, Size(1200, 1200, 1200), SETTINGS[1], GREEDY).packed
    assert [[120 * n for n in p.placement] for p in small] == [list(p.placement) for p in scaled]


SIDES = st.one_of(st.integers(1, 6), st.integers(5, 650).map(lambda n: n / 100))
BOXES = st.builds(Box, SIDES, SIDES, SIDES, st.integers(1, 50), this_side_up=st.booleans())
RULES = st.builds(
    Rules,
    st.sampled_from([2, 6]),
    st.sampled_from(["none", "stable", "firm"]),
    st.sampled_from(["discard", "stop"]),
    *[st.integers(1, 3)] * 3,
)


@settings(max_examples=30)
@given(st.lists(BOXES, min_size=8, max_size=25), st.sampled_from([BIN, Size(6.1, 4.9, 7.3)]), RULES)
def test_any_list_is_packed_legally(check, boxes, pallet, rules):
    packing = pack(boxes, pallet, rules, GREEDY)
    check.packing(packing, rules)
    assert len(packing.pallets) <= rules.pallets


def test_decimal_sizes_add_up_exactly_and_finer_ones_round_outwards():
    assert not pack([Box(0.1, 1, 1)] * 12, Size(1.2, 1, 1), Rules(), GREEDY).left_out
    packing = pack([Box(0.6 + 1e-12, 1, 1)] * 2, Size(1.2, 1, 1), Rules(), GREEDY)
    assert packing.left_out == {1: "no room"}


@pytest.mark.parametrize(
    ("rules", "pallets", "left_out"),
    [
        (Rules(), [0, 0], {1: "too large", 2: "no room"}),
        (Rules(on_misfit="stop"), [0], {1: "too large", 2: "not reached", 3: "not reached"}),
        (Rules(pallets=5), [0, 1, 1], {1: "too large"}),
    ],
)
def test_misfits(rules, pallets, left_out):
    boxes = [Box(10, 10, 6), Box(11, 1, 1), Box(10, 10, 6), Box(1, 1, 1)]
    packing = pack(boxes, BIN, rules, GREEDY)
    assert ([packed.pallet for packed in packing.packed], packing.left_out) == (pallets, left_out)


@pytest.mark.parametrize("stability", ["none", "stable", "firm"])
@pytest.mark.parametrize("side", [5, 4.5])
def test_nothing_is_put_on_a_box_that_bears_no_load(stability, side):
    boxes = [Box(side, side, 1, weight=1, load_limit=0)] * 5
    assert pack(boxes, BIN, Rules(stability=stability), make_planner()).left_out == {4: "no room"}


def test_equal_boxes_go_in_whole_layers():
    packing = pack([Box(255, 175, 150)] * 80, Size(1200, 800, 600), Rules(), GREEDY)
    assert [packed.placement.z for packed in packing.packed] == [150 * (k // 20) for k in range(80)]


@pytest.mark.parametrize("size", [(5, 5, 5), (5, 5, 2), (5, 2, 2), (2, 2, 5)])
def test_equal_boxes_fill_the_benchmarks_bin(size):
    boxes = [Box(*size)] * (1000 // Size(*size).volume)
    assert pack(boxes, BIN, Rules(), make_planner()).utilisation == 1


def test_the_originals_boxes_all_fit():
    assert Benchmark("original", 0).play(GREEDY, 0).utilisation == pytest.approx(0.3767, abs=1e-4)


def test_real_orders_stand_and_are_lower_than_deepest_bottom_left(check, shared_data):
    orders = read_bed_bpp(shared_data / "bed_bpp_sample/5_bed-bpp.json").orders
    assert [len(order.boxes) for order in orders] == [26, 44, 38, 34, 58]
    for order in orders:
        pallet = pallet_size(order.pallet, height=5000)
        ours, plain = (
            pack(order.boxes, pallet, Rules(), make_planner(m)) for m in ("learned", "dbl")
        )
        check.packing(ours, Rules())
        assert not ours.left_out
        assert ours.height < plain.height
        assert max(movements_m(ours.packed, order.boxes, 0.001).values()) < MOVED_M


@pytest.mark.parametrize("change", [{"buffer": 51}, {"stability": "wobbly"}, {"pallets": 0}])
def test_bad_rules_are_refused_by_name(change):
    with pytest.raises(InputError, match=next(iter(change))):
        dataclasses.replace(Rules(), **change)


@pytest.mark.parametrize(
    ("count", "size", "pallet"),
    [
        (27, (65, 66, 83), (200, 200, 300)),
        (20, (50, 60, 200), (250, 250, 200)),
        (2, (590, 980, 950), (1400, 1000, 1000)),
        (5, (3, 1, 2), (6, 1, 5)),
    ],
)
def test_equal_boxes_take_the_way_up_that_packs_most(check, count, size, pallet):
    packing = pack([Box(*size)] * count, Size(*pallet), Rules(6), make_planner())
    check.packing(packing, Rules(6))
    assert not packing.left_out


@given(
    st.tuples(*[st.integers(20, 70) | st.sampled_from([20, 30, 40, 50])] * 3),
    st.tuples(*[st.integers(70, 130)] * 3) | st.just((100, 100, 100)),
    st.sampled_from([0, 2, np.inf]),
    st.sampled_from(["none", "stable", "firm"]),
)
def test_more_freedom_never_packs_fewer_equal_boxes(check, size, pallet, limit, stability):
    boxes = [Box(*size, 1, limit)] * 150
    upright, free = (
        pack(boxes, Size(*pallet), Rules(turns, stability, "stop"), GREEDY) for turns in (2, 6)
    )
    check.packing(free, Rules(6, stability, "stop"))
    assert len(free.packed) >= len(upright.packed) > 0
