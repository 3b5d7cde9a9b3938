"""The pallet's node: serves PlanPlacement."""

from pathlib import Path
from typing import Any

from rerack_core.skill import Goal, PlanPlacement, SkillCall
from rerack_pallet.pallets import pallet_size, rated_load_kg
from rerack_pallet.planners import make_planner
from rerack_pallet.rules import Rules
from rerack_pallet.skill import PalletHost
from rerack_ros.nodes import RerackNode, run
from rerack_ros.skill_server import SkillServer


class PalletNode(RerackNode):
    """Keeps one pallet's state."""

    def __init__(self, **options: Any) -> None:
        super().__init__("pallet", **options)
        settings = self.settings
        policy = Path(settings["policy"]) if settings["policy"] else None
        max_weight = settings["max_weight"] or rated_load_kg(settings["pallet"])
        self._host = PalletHost(
            pallet_size(settings["pallet"]),
            Rules(settings["orientations"], settings["stability"], max_weight=max_weight),
            make_planner(effort=settings["effort"], policy=policy),
        )
        self._host.warm_up()
        self._server = SkillServer(self, self, settings["client_timeout_s"], (PlanPlacement,))
        self._answering = self.create_guard_condition(self._server.update)

    def start(self, goal: Goal) -> SkillCall:
        """The plan is ready at once, so the server is woken to send it, and no timer runs."""
        self._answering.trigger()
        return self._host.start(goal)

    def is_halted(self) -> bool:
        return self._server.is_idle


def main() -> None:
    """The node's whole process."""
    run(PalletNode)


if __name__ == "__main__":
    main()
