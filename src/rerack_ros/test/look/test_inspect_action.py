from contextlib import closing

import pytest

from rerack_core.geometry import Pose
from rerack_core.scenario import Scenario
from rerack_core.skill import Code, FloorPoint, Inspect
from rerack_sim.embedded.body import EmbeddedBody
from rerack_skills.host import SkillHost
from rerack_skills.vision import make_detector

pytest.importorskip("rclpy")

from rerack_ros.skill_client import ActionSkills
from rerack_ros.skill_server import SkillServer

pytestmark = pytest.mark.ros


def test_the_inspect_action_reads_a_block_behind_the_embedded_robot(graph):
    host, node = SkillHost(), graph.node("server")
    node.create_timer(0.04, SkillServer(node, host, 2.0, kinds=(Inspect,)).update)
    client = ActionSkills(graph.node("client"), server_timeout_s=3.0, needed=(Inspect,))
    graph.advance_until(lambda: not client.missing())
    with closing(
        EmbeddedBody(Scenario(Pose(), {}, {7: Pose(-2.5, 1)}, {}), make_detector())
    ) as body:
        calls = (client.start(Inspect(targets, 15)) for targets in [(), (FloorPoint(-2.5, 1),)])
        refused, done = (
            graph.advance_until(call.poll, lambda: body.act(host.step(body.sense())))
            for call in calls
        )
    assert (refused.code, refused.answer) == (Code.BAD_GOAL, None)
    assert (done.code, done.answer.labels) == (Code.OK, ("7",))
