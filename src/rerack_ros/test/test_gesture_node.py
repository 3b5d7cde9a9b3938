import pytest

from rerack_core.skill import Code, Gesture

pytest.importorskip("rclpy")

from rclpy.parameter import Parameter
from sensor_msgs.msg import JointState

from rerack_ros import topics
from rerack_ros.gesture_node import GestureNode
from rerack_ros.skill_client import ActionSkills

pytestmark = pytest.mark.ros


def test_the_action_signs_and_the_joints_are_published(graph, any_hand):
    overrides = [*graph.options["parameter_overrides"], Parameter("hand", value=str(any_hand))]
    graph.add(GestureNode(**{**graph.options, "parameter_overrides": overrides}))
    node, states = graph.node("client"), []
    node.create_subscription(JointState, topics.HAND_JOINT_STATES, states.append, 10)
    client = ActionSkills(node, 3.0, needed=[Gesture])
    graph.advance_until(lambda: states and not client.missing())

    assert graph.advance_until(client.start(Gesture(("wave",))).poll).code is Code.BAD_GOAL
    call = client.start(Gesture(("rock",), steps=50))
    assert graph.advance_until(call.poll).code is Code.OK
    assert call.feedback == "signing rock"
    joints = dict(zip(states[-1].name, states[-1].position, strict=True))
    assert (len(joints), joints["lh_MFJ3"] > 1, abs(joints["lh_FFJ3"]) < 0.1) == (24, True, True)
