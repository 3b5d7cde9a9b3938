import pytest

from rerack_core.skill import Code, PlanPlacement

pytest.importorskip("rclpy")

from rerack_ros.pallet_node import PalletNode
from rerack_ros.skill_client import ActionSkills

pytestmark = pytest.mark.ros


def test_the_action_keeps_the_pallet_between_goals(graph):
    graph.add(PalletNode(**graph.options))
    client = ActionSkills(graph.node("client"), 3.0, needed=[PlanPlacement])
    graph.advance_until(lambda: not client.missing())

    def plan(*size, **more):
        return graph.advance_until(client.start(PlanPlacement(*size, **more)).poll)

    first, second = plan(1200, 800, 900).answer, plan(800, 1200, 900).answer
    assert (first.z, second.z, second.index, second.length) == (0, 900, 1, 1200)
    assert second.utilisation == pytest.approx(0.9)
    assert (plan(1200, 800, 900).code, plan(0, 1, 1).code) == (Code.NO_ROOM, Code.BAD_GOAL)
    fresh = plan(1200, 800, 900, new_pallet=True).answer
    assert (fresh.pallet, fresh.index, fresh.z) == (1, 0, 0)
