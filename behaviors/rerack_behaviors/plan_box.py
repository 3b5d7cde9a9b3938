"""The leaf that asks where a box goes on the pallet."""

from collections.abc import Callable

from py_trees.common import Access, Status

from rerack_behaviors.board import open_board
from rerack_behaviors.call_skill import CallSkill
from rerack_core.skill import PlanPlacement, SkillClient


class PlanBox(CallSkill):
    """Writes the BoxPlacement to `placement` on its board, or fails and leaves None there.

    The board is its own, so that one bad box stops neither a mission nor the next box.
    """

    def __init__(
        self,
        name: str,
        client: SkillClient,
        clock: Callable[[], float],
        next_box: Callable[[], PlanPlacement],
        namespace: str = "pallet",
    ) -> None:
        open_board(namespace)
        super().__init__(name, namespace, client, clock, lambda _: self._box)
        self.board.register_key("placement", Access.WRITE)
        self.board.placement = None
        self._next_box = next_box
        self._box: PlanPlacement

    def initialise(self) -> None:
        super().initialise()
        self._box = self._next_box()
        self.board.setback = self.board.placement = self.answer = None

    def update(self) -> Status:
        status = super().update()
        self.board.placement = self.answer
        return status
