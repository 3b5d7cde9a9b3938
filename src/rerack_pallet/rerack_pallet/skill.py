"""The PlanPlacement skill: it keeps a pallet's state, and places one box a goal."""

import math

from rerack_core.skill import BoxPlacement, Call, Code, Goal, Outcome, PlanPlacement, SkillCall
from rerack_pallet.lists.orders import fault_in
from rerack_pallet.packing import Planner, pack
from rerack_pallet.rules import LIMIT_ORDER, Box, Rules, Size
from rerack_pallet.stack import Stack


class PalletHost:
    """A SkillClient whose goals end as they start. One that fails changes nothing."""

    def __init__(self, pallet: Size, rules: Rules, planner: Planner) -> None:
        self._pallet, self._rules, self._planner = pallet, rules, planner
        self._stack, self._number = Stack(pallet, rules.stability), 0
        self._is_weighed = False

    def warm_up(self) -> None:
        """Compile the planner now, so that no goal waits for it."""
        length, width, height = self._pallet
        boxes = [Box(length / parts, width / parts, height / parts) for parts in (5, 2, 3)]
        pack(boxes, self._pallet, self._rules, self._planner)

    def start(self, goal: Goal) -> SkillCall:
        call = Call(goal)
        call.outcome = (
            self._plan(goal)
            if isinstance(goal, PlanPlacement)
            else Outcome(Code.BAD_GOAL, f"the pallet has no skill {type(goal).__name__}")
        )
        return call

    def _plan(self, goal: PlanPlacement) -> Outcome:
        limit = math.inf if goal.load_limit < 0 else goal.load_limit
        box = Box(
            goal.length, goal.width, goal.height, goal.weight or None, limit, goal.this_side_up
        )
        is_new = goal.new_pallet and bool(self._stack.items)
        stack = Stack(self._pallet, self._rules.stability) if is_new else self._stack
        if problem := fault_in(box):
            return Outcome(Code.BAD_GOAL, problem)
        if stack.items and bool(goal.weight) != self._is_weighed:
            return Outcome(Code.BAD_GOAL, "give a weight for every box of a pallet, or for none")
        if len(stack.items) >= LIMIT_ORDER:
            return Outcome(Code.NO_ROOM, f"the pallet holds the limit of {LIMIT_ORDER:,} boxes")
        if box.weight and not self._rules.carries(sum(item.weight for item in stack.items), box):
            return Outcome(Code.NO_ROOM, f"the pallet carries at most {self._rules.max_weight:g}")
        item = stack.item(box, self._rules.turns(box))
        if not (move := self._planner(stack, [item], [])):
            where = "this pallet" if stack.items else "an empty pallet"
            return Outcome(Code.NO_ROOM, f"no room for {box.size} on {where}")
        stack.add(item, move.place)
        self._stack, self._number, self._is_weighed = (
            stack,
            self._number + is_new,
            bool(goal.weight),
        )
        place = stack.placement(box, move.place)
        filled = sum(item.size.volume for item in stack.items) / stack.room.volume
        answer = BoxPlacement(self._number, len(stack.items) - 1, *place, filled)
        return Outcome(Code.OK, f"at {place.x:g}, {place.y:g}, {place.z:g}", answer=answer)
