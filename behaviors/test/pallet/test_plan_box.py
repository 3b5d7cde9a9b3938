import math

import pytest
from py_trees.blackboard import Blackboard
from py_trees.common import Status

from rerack_behaviors.plan_box import PlanBox
from rerack_core.skill import Code, PlanPlacement
from rerack_pallet.planners import make_planner
from rerack_pallet.rules import Rules, Size
from rerack_pallet.skill import PalletHost

SLAB = PlanPlacement(4, 3, 1, weight=2)


@pytest.mark.parametrize(
    ("bad", "code"),
    [
        (PlanPlacement(4, 3, 9, weight=2), Code.NO_ROOM),
        (PlanPlacement(4, 3, 9, weight=2, new_pallet=True), Code.NO_ROOM),
        (PlanPlacement(4, math.nan, 1, weight=2), Code.BAD_GOAL),
        (PlanPlacement(4, 3, 1), Code.BAD_GOAL),
    ],
)
def test_a_box_that_fails_changes_nothing_for_the_next(bad, code):
    host = PalletHost(Size(4, 3, 5), Rules(), make_planner(effort=0))
    leaf = PlanBox("Plan a box", host, lambda: 0.0, iter([SLAB, bad, SLAB]).__next__)
    leaf.tick_once()
    assert (leaf.status, Blackboard.get("/pallet/placement").z) == (Status.SUCCESS, 0)
    leaf.tick_once()
    assert (leaf.status, leaf.board.setback.code) == (Status.FAILURE, code)
    assert Blackboard.get("/pallet/placement") is None
    leaf.tick_once()
    assert (leaf.status, leaf.answer.pallet, leaf.answer.z) == (Status.SUCCESS, 0, 1)
    Blackboard.clear()
