"""The referee's node, the only one that is given the scenario, true poses and contacts."""

import math
from pathlib import Path
from typing import Any

from nav_msgs.msg import Odometry

import rerack_config
from rerack_core.scenario import load_scenario
from rerack_interfaces.msg import Verdict
from rerack_ros import topics
from rerack_ros.gazebo.contacts import Contacts
from rerack_ros.messages import seconds_of
from rerack_ros.messages.mission import verdict_message
from rerack_ros.nodes import RerackNode, run
from rerack_sim.referee import DumbbellTruth, Part, Referee
from rerack_sim.world import ROBOT, dumbbell_name


class RefereeNode(RerackNode):
    """Gives its verdict each time that it has new poses of all the dumbbells."""

    def __init__(self, **options: Any) -> None:
        super().__init__("referee", **options)
        scenario = load_scenario(Path(self.settings["scenario"] or rerack_config.COURSE_SCENARIO))
        self._referee = Referee(scenario)
        self._colors = {dumbbell_name(color): color for color in scenario.goal}
        self._truths: dict[str, DumbbellTruth] = {}
        self._verdict = self.create_publisher(Verdict, topics.VERDICT, topics.LATCHED)
        self.create_subscription(Odometry, topics.TRUE_POSES, self._on_pose, 100)
        for topic in topics.CONTACTS:
            self.create_subscription(Contacts, topic, self._on_contacts, 100)

    def _on_contacts(self, message: Contacts) -> None:
        pairs = [(_part(c.collision1.name), _part(c.collision2.name)) for c in message.contacts]
        self._referee.watch(seconds_of(message.header.stamp), pairs)

    def _on_pose(self, message: Odometry) -> None:
        self._truths[self._colors[message.child_frame_id]] = _truth(message)
        if len(self._truths) == len(self._colors):
            # Gazebo says nothing when a contact ends, so tell the referee that time has passed.
            self._referee.watch(seconds_of(message.header.stamp), ())
            truths = {color: self._truths.pop(color) for color in self._colors.values()}
            verdict = self._referee.verdict(truths)
            self._verdict.publish(verdict_message(verdict, message.header.stamp))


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
    run(RefereeNode)


if __name__ == "__main__":
    main()
