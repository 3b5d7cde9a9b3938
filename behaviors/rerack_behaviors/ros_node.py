"""The tree's node: ticks the mission over the skills' actions, once told to start."""

import functools
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from std_srvs.srv import Trigger

from rerack_behaviors.control import MissionControl, Phase
from rerack_behaviors.mission import Mission
from rerack_behaviors.ros_action import MissionServer
from rerack_behaviors.user_tree import UserTree
from rerack_core.errors import InputError
from rerack_core.evidence import QValues
from rerack_core.mission import Progress
from rerack_core.policy_files import load_policy
from rerack_core.skill import GOALS
from rerack_interfaces import msg
from rerack_ros import topics
from rerack_ros.messages.mission import progress_message
from rerack_ros.messages.records import message_of
from rerack_ros.nodes import RerackNode, create_wall_timer, needing, now_s, run
from rerack_ros.origin import keep_origin
from rerack_ros.skill_client import ActionSkills

if TYPE_CHECKING:
    from rerack_behaviors.ros_tree import WatchedTree

PROGRESS_PERIOD_S = 0.2  # often enough for a person to follow


class TreeNode(RerackNode):
    """Also serves the mission's action, and the services that start, pause and stop it."""

    def __init__(self, **options: Any) -> None:
        super().__init__("tree", **options)
        if not self.settings["policy"]:
            raise InputError("the tree has no policy. Set the parameter 'policy' to a policy file.")
        policy = load_policy(Path(self.settings["policy"]))
        tree = UserTree.of(self.settings["tree"]) if self.settings["tree"] else None
        own = [kind for kind in (tree.skills if tree else ()) if not kind.is_stock()]
        self._skills = ActionSkills(self, self.settings["server_timeout_s"], [*GOALS, *own])

        def make_mission() -> Mission:
            mission = Mission(policy, self._skills, lambda: now_s(self), tree)
            mission.setup(node=self)
            return mission

        self._control = control = MissionControl(make_mission, self._report)
        self._watched = self._open_to_watchers() if self.settings["watchable"] else None
        self._server = MissionServer(self, control)
        keep_origin(self)
        self._robot_lacks = [f"a message on {self.resolve_topic_name(topics.READINESS)}"]
        self._published_s = -math.inf
        self._progress = self.create_publisher(msg.Progress, topics.PROGRESS, topics.LATCHED)
        self._changes = self.create_publisher(msg.Progress, topics.TREE, topics.STORY)
        self._news: object = None
        table = message_of(QValues.of(policy), msg.QValues)
        self.create_publisher(msg.QValues, topics.POLICY, topics.LATCHED).publish(table)
        self.create_subscription(
            msg.Readiness, topics.READINESS, self._on_readiness, topics.LATCHED
        )
        for name, order in (
            (topics.START, control.start),
            (topics.PAUSE, control.pause),
            (topics.RESUME, control.resume),
            (topics.STOP, control.stop),
        ):
            self.create_service(Trigger, name, functools.partial(self._obey, order))
        self.create_timer(1 / self.settings["rate_hz"], self._tick)
        create_wall_timer(self, 0.1, self._review)
        if self.settings["autostart"]:
            control.start()

    def halt(self) -> None:
        self._control.pause()  # not an end: a restarted node can carry on
        self._publish_change()
        self._server.abandon("the tree's node is ending")

    def is_halted(self) -> bool:
        return self._skills.is_idle and self._server.is_idle

    def _open_to_watchers(self) -> "WatchedTree":
        with needing("ros-humble-py-trees-ros"):
            from rerack_behaviors.ros_tree import WatchedTree
        return WatchedTree(self)

    def _on_readiness(self, message: msg.Readiness) -> None:
        self._robot_lacks = list(message.missing)

    def _obey(
        self, order: Callable[[], str], _: Trigger.Request, response: Trigger.Response
    ) -> Trigger.Response:
        response.message = order()
        response.success = not response.message
        self._publish_change()
        return response

    def _tick(self) -> None:
        self._control.tick(self._watched.tick if self._watched else Mission.tick)
        self._publish_change()

    def _review(self) -> None:
        """On wall time, as the clock may be among what is missing."""
        control = self._control
        self._server.update()
        if self._watched and control.phase is not Phase.RUNNING:
            self._watched.show(control.mission)
        if control.phase is Phase.WAITING:
            missing = self._skills.missing() + self._robot_lacks
            if not missing and now_s(self):
                self.get_logger().info("the robot is ready, and the mission runs")
                control.go()
            elif time.monotonic() - control.waiting_since_s > self.settings["ready_timeout_s"]:
                control.stop(f"the robot never had {', '.join(missing) or 'messages on /clock'}")
        self._publish_change()

    def _publish_change(self) -> None:
        if (progress := self._control.latest).news != self._news:
            self._news = progress.news
            self._changes.publish(progress_message(progress, self.get_clock().now().to_msg()))

    def _report(self, progress: Progress) -> None:
        if progress.finished:
            self.get_logger().info(progress.failure or "the mission is done")
        if progress.finished or abs(now_s(self) - self._published_s) >= PROGRESS_PERIOD_S - 1e-6:
            self._published_s = now_s(self)
            self._progress.publish(progress_message(progress, self.get_clock().now().to_msg()))
            self._server.report(progress)


def main() -> None:
    """The node's whole process."""
    run(TreeNode)


if __name__ == "__main__":
    main()
