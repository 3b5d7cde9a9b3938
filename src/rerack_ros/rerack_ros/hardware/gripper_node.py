"""Passes the skills' gripper targets to ROBOTIS's controller, which takes only an action."""

import time
from typing import Any

from control_msgs.action import GripperCommand
from rclpy.action import ActionClient
from rclpy.task import Future
from std_msgs.msg import Float64

from rerack_core.robot_model import FINGER_JOINTS, robot_model
from rerack_ros import topics
from rerack_ros.hardware import GRIPPER_ACTION
from rerack_ros.nodes import RerackNode, create_wall_timer, run


class GripperNode(RerackNode):
    """The skills judge a grasp by the fingers' gap, so the controller's answers are only logged.

    It never cancels a goal, even as it ends: the controller would stop squeezing, and drop a load.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("gripper", **options)
        self.outcome = ""  # of the last target
        self._finger = robot_model().joints[FINGER_JOINTS[0]]
        self._client = ActionClient(self, GripperCommand, GRIPPER_ACTION)
        self._action = self.resolve_topic_name(GRIPPER_ACTION)
        self._targets: Any = None
        self._awaited: Any = None  # the future of the newest target's next answer
        self._deadline_s = 0.0
        create_wall_timer(self, 0.1, self._review)

    def _review(self) -> None:
        # The skills take a subscriber to mean that the gripper is ready.
        if self._targets is None and self._client.server_is_ready():
            self._targets = self.create_subscription(Float64, topics.GRIPPER, self._send, 10)
        if self._awaited is not None and time.monotonic() > self._deadline_s:
            self._fail(f"no answer from {self._action}. Check 'ros2 control list_controllers'.")

    def _send(self, target: Float64) -> None:
        if not self._finger.lower <= target.data <= self._finger.upper:
            self._fail(f"{target.data:g} m is beyond the fingers' travel.")
            return
        goal = GripperCommand.Goal()
        goal.command.position = target.data
        self.outcome, self._deadline_s = "", time.monotonic() + self.settings["answer_timeout_s"]
        self._awaited = self._client.send_goal_async(goal)
        self._awaited.add_done_callback(self._on_acceptance)

    def _on_acceptance(self, future: Future) -> None:
        if future is not self._awaited:
            return
        if future.result().accepted:
            self._awaited = future.result().get_result_async()
            self._awaited.add_done_callback(self._on_result)
        else:
            self._fail(f"{self._action} refused. Check 'ros2 control list_controllers'.")

    def _on_result(self, future: Future) -> None:
        if future is not self._awaited:
            return
        result = future.result().result
        # With ROBOTIS's settings a stall is an aborted goal, though it is what a good grasp does.
        if result.stalled or result.reached_goal:
            self._awaited = None
            self.outcome = "stalled on something" if result.stalled else "reached its target"
            self.get_logger().info(f"the gripper {self.outcome}")
        else:
            self._fail(f"{self._action} gave up. Check that nothing else commands the gripper.")

    def _fail(self, problem: str) -> None:
        self._awaited, self.outcome = None, problem
        self.get_logger().error(problem)


def main() -> None:
    """The node's whole process."""
    run(GripperNode)


if __name__ == "__main__":
    main()
