"""The gripper's node against a controller that answers as ROBOTIS's does."""

import time

import pytest

pytestmark = pytest.mark.humble


def closed_against(graph, accepted):
    """Tells the node to close, and gives it with the goals that its controller has had."""
    from control_msgs.action import GripperCommand
    from rclpy.action import ActionServer
    from std_msgs.msg import Float64

    from rerack_ros import topics
    from rerack_ros.hardware import GRIPPER_ACTION
    from rerack_ros.hardware.gripper_node import GripperNode

    node, controller, goals = graph.add(GripperNode(**graph.options)), graph.node("controller"), []
    targets = controller.create_publisher(Float64, topics.GRIPPER, 1)
    patience_s = time.monotonic() + 0.3
    graph.spin_until(lambda: time.monotonic() > patience_s)
    assert not targets.get_subscription_count(), "it seems ready with no controller"

    def execute(handle):
        handle.succeed() if accepted.get("reached_goal") else handle.abort()
        return GripperCommand.Result(**accepted)

    def on_accepted(handle):
        goals.append(handle)
        if accepted is not None:
            handle.execute()

    server = ActionServer(
        controller, GripperCommand, GRIPPER_ACTION, execute, handle_accepted_callback=on_accepted
    )
    graph.spin_until(targets.get_subscription_count)
    node.settings["answer_timeout_s"] = 1.0 if accepted is None else 20.0
    targets.publish(Float64(data=-0.01))
    outcome = graph.spin_until(lambda: node.outcome)
    server.destroy()
    return outcome, goals


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"stalled": True, "position": 0.0044}, "stalled on something"),
        ({"reached_goal": True, "position": -0.01}, "reached its target"),
        ({}, "gave up"),
        (None, "no answer from /gripper_controller/gripper_cmd"),
    ],
)
def test_a_stall_is_no_failure_and_silence_is_named(graph, answer, words):
    outcome, goals = closed_against(graph, answer)
    assert words in outcome
    assert [goal.request.command.position for goal in goals] == [-0.01]
