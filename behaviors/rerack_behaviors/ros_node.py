"""The tree's node: ticks the mission over the skills' actions, once told to start."""

import math
import time
from pathlib import Path
from typing import Any

from std_srvs.srv import Trigger

from rerack_behaviors.mission import Mission
from rerack_core.errors import InputError
from rerack_core.mission import Progress, TreeRow
from rerack_core.policy_files import load_policy
from rerack_interfaces import msg
from rerack_ros import topics
from rerack_ros.messages.mission import progress_message
from rerack_ros.nodes import RerackNode, create_wall_timer, now_s, run
from rerack_ros.skill_client import ActionSkills

PROGRESS_PERIOD_S = 0.2


class TreeNode(RerackNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("tree", **options)
        if not self.settings["policy"]:
            raise InputError("the tree has no policy. Set the parameter 'policy' to a policy file.")
        policy = load_policy(Path(self.settings["policy"]))
        self._skills = ActionSkills(self, self.settings["server_timeout_s"])
        self._mission = Mission(policy, self._skills, lambda: now_s(self))
        self._robot_lacks = [f"a message on {topics.READINESS}"]
        self._published_s = -math.inf
        self._progress = self.create_publisher(msg.Progress, topics.PROGRESS, topics.LATCHED)
        self._timer: Any = None  # first the wait for readiness, then the ticks
        self.create_subscription(
            msg.Readiness, topics.READINESS, self._on_readiness, topics.LATCHED
        )
        self.create_service(Trigger, topics.START, self._on_start)
        if self.settings["autostart"]:
            self._start()

    def halt(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._mission.halt()

    def is_halted(self) -> bool:
        return self._skills.is_idle

    def _on_readiness(self, message: msg.Readiness) -> None:
        self._robot_lacks = list(message.missing)

    def _on_start(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        response.success = self._timer is None
        if response.success:
            self._start()
        else:
            response.message = "the mission has already been started"
        return response

    def _start(self) -> None:
        deadline = time.monotonic() + self.settings["ready_timeout_s"]
        self._timer = create_wall_timer(self, 0.05, lambda: self._await_readiness(deadline))

    def _await_readiness(self, deadline: float) -> None:
        missing = self._skills.missing() + self._robot_lacks
        if not missing and now_s(self):
            self._timer.cancel()
            self._timer = self.create_timer(1 / self.settings["rate_hz"], self._tick)
        elif time.monotonic() > deadline:
            failure = f"the robot never had {', '.join(missing) or 'messages on /clock'}"
            root = TreeRow(0, self._mission.root.name, "FAILURE", failure)
            self._report(Progress(0.0, (root,), 0, failure))

    def _tick(self) -> None:
        self._report(self._mission.tick())

    def _report(self, progress: Progress) -> None:
        if progress.finished:
            self._timer.cancel()
            self.get_logger().info(progress.failure or "the mission is done")
        if progress.finished or now_s(self) - self._published_s >= PROGRESS_PERIOD_S - 1e-6:
            self._published_s = now_s(self)
            self._progress.publish(progress_message(progress, self.get_clock().now().to_msg()))


def main() -> None:
    run(TreeNode)


if __name__ == "__main__":
    main()
