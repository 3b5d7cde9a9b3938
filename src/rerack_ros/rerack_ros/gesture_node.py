"""The hand's node: serves Gesture on the simulated Shadow Hand, and publishes its joints."""

from pathlib import Path
from typing import Any

from sensor_msgs.msg import JointState

from rerack_core.skill import Gesture
from rerack_gym.gesture.hand import Hand
from rerack_ros import topics
from rerack_ros.nodes import RerackNode, now_s, run
from rerack_ros.skill_server import SkillServer
from rerack_skills.gesture.controller import choose_controller
from rerack_skills.gesture.skill import GestureHost


class GestureNode(RerackNode):
    """Steps the hand's physics in real time."""

    def __init__(self, **options: Any) -> None:
        super().__init__("gesture", **options)
        settings = self.settings
        folder, policy, data = (
            Path(settings[key]) if settings[key] else None for key in ("hand", "policy", "data")
        )
        controller = choose_controller(policy, data, settings["controller"])
        self._hand = Hand(folder)
        self._host = GestureHost(self._hand, controller, settings["steps"])
        self._server = SkillServer(self, self._host, settings["client_timeout_s"], (Gesture,))
        self._joints = self.create_publisher(JointState, topics.HAND_JOINT_STATES, 10)
        self.create_timer(1 / settings["rate_hz"], self._step)

    def halt(self) -> None:
        self._server.cancel_all("the node is ending")
        self._step()

    def is_halted(self) -> bool:
        return self._server.is_idle

    def _step(self) -> None:
        self._host.step(now_s(self))
        hand = self._hand
        message = JointState(
            name=hand.joint_names,
            position=hand.data.qpos.tolist(),
            velocity=hand.data.qvel.tolist(),
            effort=hand.data.qfrc_actuator.tolist(),
        )
        message.header.stamp = self.get_clock().now().to_msg()
        self._joints.publish(message)
        self._server.update()


def main() -> None:
    """The node's whole process."""
    run(GestureNode)


if __name__ == "__main__":
    main()
