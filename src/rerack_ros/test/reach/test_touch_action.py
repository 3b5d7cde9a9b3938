from contextlib import closing

import pytest

from rerack_core.skill import Code, Touch
from rerack_gym.reach.trials import Trial, world_to_touch
from rerack_sim.embedded.body import EmbeddedBody
from rerack_skills.vision import make_detector

pytest.importorskip("rclpy")

from rerack_ros.skill_client import ActionSkills
from rerack_ros.skill_server import SkillServer

pytestmark = pytest.mark.ros


def test_the_touch_action_makes_the_embedded_robot_touch_the_dumbbell(graph):
    scenario, color = world_to_touch(0)
    with closing(EmbeddedBody(scenario, make_detector("builtin"))) as body:
        trial, node = Trial(body, color), graph.node("server")
        server = SkillServer(node, trial.host, 2.0, kinds=(Touch,))
        node.create_timer(0.04, server.update)
        client = ActionSkills(graph.node("client"), server_timeout_s=3.0, needed=(Touch,))
        graph.advance_until(lambda: not client.missing())
        call = client.start(Touch(color))
        graph.advance_until(
            lambda: call.feedback == "reaching", lambda: (trial.step(), call.poll())
        )
        outcome = graph.advance_until(call.poll, trial.step)
    assert (outcome.code, trial.truth.touched) == (Code.OK, {f"{color}_dumbbell"})
