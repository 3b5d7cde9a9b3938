"""The real nav2_simple_commander against servers that misbehave."""

import time

import pytest

from rerack_core.geometry import Pose
from rerack_ros.nav2.travel import Trip

pytestmark = pytest.mark.humble


def wait_for(condition, spin=lambda: time.sleep(0.02)):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        spin()


def test_an_absent_a_silent_and_a_refusing_server_are_each_named_in_time(monkeypatch):
    import rclpy
    from nav2_msgs.action import NavigateToPose
    from rclpy.action import ActionServer, GoalResponse
    from rclpy.executors import SingleThreadedExecutor

    from rerack_ros.nav2 import commander as module

    monkeypatch.setenv("ROS_LOCALHOST_ONLY", "1")
    rclpy.init(args=[], domain_id=36)
    commander, node = module.Commander(), rclpy.create_node("bt_navigator")

    def fault(**options):
        commander.pursue(trip := Trip(Pose(1, 0)))
        wait_for(lambda: trip.fault, **options)
        return trip.fault

    try:
        assert "is not serving" in fault()
        server = ActionServer(
            node,
            NavigateToPose,
            "navigate_to_pose",
            id,
            goal_callback=lambda _: GoalResponse.REJECT,
        )
        with monkeypatch.context() as patch:
            patch.setattr(module, "ANSWER_TIMEOUT_S", 0.5)
            wait_for(lambda: "did not answer" in fault())  # nothing spins the server
        executor = SingleThreadedExecutor()
        executor.add_node(node)
        assert "rejected" in fault(spin=lambda: executor.spin_once(timeout_sec=0.02))
        server.destroy()
    finally:
        commander.close()
        wait_for(lambda: commander.is_closed)
        rclpy.shutdown()
