"""The referee's node, which is given the scenario, true poses and contacts."""

import functools
import math
import sys
from pathlib import Path
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message

import rerack_config
from rerack_core.mission import MissionReport, Progress, Verdict
from rerack_core.scenario import load_scenario
from rerack_interfaces import msg
from rerack_ros import topics
from rerack_ros.gazebo.contacts import Contacts
from rerack_ros.gazebo.table import Throttle
from rerack_ros.messages import header_stamp_ns, seconds_of
from rerack_ros.messages.mission import progress_of, verdict_message
from rerack_ros.nodes import RerackNode, run
from rerack_sim.referee import DumbbellTruth, Part, Referee
from rerack_sim.world import ROBOT, dumbbell_name

# Long enough to see that a dumbbell just released is free.
SETTLING_S = 0.5
CONTACT_RATE_HZ = 10


class RefereeNode(RerackNode):
    """Gives its verdict each time that it has new poses of all the dumbbells."""

    def __init__(self, **options: Any) -> None:
        super().__init__("referee", **options)
        scenario = load_scenario(Path(self.settings["scenario"] or rerack_config.COURSE_SCENARIO))
        self._referee = Referee(scenario)
        self._colors = {dumbbell_name(color): color for color in scenario.goal}
        self._truths: dict[str, DumbbellTruth] = {}
        self._verdict = self.create_publisher(msg.Verdict, topics.VERDICT, topics.LATCHED)
        self.create_subscription(Odometry, topics.TRUE_POSES, self._on_pose, 100)
        follow_contacts(self, self._referee)
        self._ending: tuple[float, Progress] | None = None  # a mission's, yet to be announced
        self.create_subscription(msg.Progress, topics.PROGRESS, self._on_progress, topics.LATCHED)

    def _on_progress(self, message: msg.Progress) -> None:
        if (progress := progress_of(message)).finished:
            self._ending = seconds_of(message.stamp), progress

    def _on_pose(self, message: Odometry) -> None:
        self._truths[self._colors[message.child_frame_id]] = _truth(message)
        if len(self._truths) == len(self._colors):
            # Gazebo says nothing when a contact ends, so tell the referee that time has passed.
            self._referee.watch(seconds_of(message.header.stamp), ())
            truths = {color: self._truths.pop(color) for color in self._colors.values()}
            verdict = self._referee.verdict(truths)
            self._verdict.publish(verdict_message(verdict, message.header.stamp))
            if self._ending and seconds_of(message.header.stamp) >= self._ending[0] + SETTLING_S:
                self._announce(verdict, self._ending[1])

    def _announce(self, verdict: Verdict, progress: Progress) -> None:
        self._ending = None
        word, report = (
            "SUCCESS" if verdict.success else "FAILURE",
            MissionReport(verdict, progress, 0),
        )
        self.get_logger().info(
            f"Referee: {word}, {report.reason}. {progress.robot_time_s:.1f} s of robot time, with "
            f"{verdict.collisions} collisions and {progress.recoveries} recoveries."
        )
        if self.settings["exit_when_done"]:
            sys.exit(0 if verdict.success else 1)


def follow_contacts(node: RerackNode, referee: Referee) -> None:
    """Tell the referee of Gazebo's contacts, from now on."""

    def on_contacts(throttle: Throttle, serialized: bytes) -> None:
        if throttle.passes(header_stamp_ns(serialized)):
            message = deserialize_message(serialized, Contacts)
            pairs = [(_part(c.collision1.name), _part(c.collision2.name)) for c in message.contacts]
            referee.watch(seconds_of(message.header.stamp), pairs)

    for topic in topics.CONTACTS:
        # Raw and thinned out, because ros_gz_bridge sends a contact on every physics step.
        callback = functools.partial(on_contacts, Throttle(CONTACT_RATE_HZ))
        node.create_subscription(Contacts, topic, callback, 100, raw=True)


def _part(scoped_name: str) -> Part:
    *_, model, link, collision = scoped_name.split("::")
    return Part(model, link if model == ROBOT else collision)


def _truth(message: Odometry) -> DumbbellTruth:
    position, q = message.pose.pose.position, message.pose.pose.orientation
    velocity = message.twist.twist.linear
    tilt_rad = 2 * math.atan2(math.hypot(q.x, q.y), math.hypot(q.z, q.w))
    speed_m_s = math.hypot(velocity.x, velocity.y, velocity.z)
    return DumbbellTruth(position.x, position.y, tilt_rad, speed_m_s)


def main() -> None:
    """The node's whole process."""
    run(RefereeNode)


if __name__ == "__main__":
    main()
