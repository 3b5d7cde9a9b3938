"""Made-up orders of cartons on a Euro pallet."""

from contextlib import ExitStack
from functools import partial

import numpy as np

from rerack_bench.everything.feature import BASELINE, Command, Feature, Given, Work
from rerack_bench.everything.skill_jobs import SkillJob, both_ways
from rerack_core.skill import PlanPlacement
from rerack_gym.pallet.made_up_orders import draw_order
from rerack_pallet.packing import pack
from rerack_pallet.pallets import pallet_size
from rerack_pallet.planners import make_planner
from rerack_pallet.rules import Box, Rules
from rerack_pallet.skill import PalletHost

BOXES_AN_ORDER = 30


def _orders(given: Given) -> list[list[Box]]:
    rng = np.random.default_rng([given.seed, 3])  # a stream that no training draws
    boxes: list[Box] = []
    while len(boxes) < given.size:
        boxes += draw_order(rng)[0]
    return [boxes[k : k + BOXES_AN_ORDER] for k in range(0, given.size, BOXES_AN_ORDER)]


def _write_list(given: Given) -> None:
    rows = [
        f"{number},{box.length},{box.width},{box.height},{box.weight}"
        for number, order in enumerate(_orders(given))
        for box in order
    ]
    (given.folder / "boxes.csv").write_text("\n".join(["order,length,width,height,weight", *rows]))


def _packing(method: str, given: Given, _: ExitStack) -> Work:
    orders, pallet, planner = _orders(given), pallet_size("euro"), make_planner(method)
    return lambda: [pack(order, pallet, Rules(), planner) for order in orders]


def _box_by_box(given: Given, _: ExitStack) -> SkillJob:
    goals = [
        PlanPlacement(*box.size, box.mass, new_pallet=not number)
        for order in _orders(given)
        for number, box in enumerate(order)
    ]
    return SkillJob(PalletHost(pallet_size("euro"), Rules(), make_planner()), goals, lambda: 0.0)


FEATURES = {
    "pack": Feature(
        "boxes",
        5 * BOXES_AN_ORDER,
        {
            "command": Command(lambda _: ["pack", "boxes.csv", "--pallet", "euro"]),
            "python": partial(_packing, "learned"),
            "ros": both_ways(_box_by_box)["ros"],
            BASELINE: partial(_packing, "dbl"),
        },
        "deepest-bottom-left",
        _write_list,
    )
}
