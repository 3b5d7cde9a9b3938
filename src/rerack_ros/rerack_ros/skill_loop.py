"""A skill's action server and a client of it in one process, for timing the round trip."""

import time
from collections.abc import Callable

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from rerack_core.skill import Goal, SkillClient
from rerack_ros.skill_client import ActionSkills
from rerack_ros.skill_server import SkillServer

PATIENCE_S = 30.0


class SkillLoop:
    """In the environment's domain. Close it after."""

    def __init__(self, skills: SkillClient, kind: type[Goal]) -> None:
        self._context = rclpy.Context()
        rclpy.init(args=[], context=self._context, signal_handler_options=SignalHandlerOptions.NO)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._nodes = [Node(name, context=self._context) for name in ("server", "client")]
        for node in self._nodes:
            self._executor.add_node(node)
        self._server = SkillServer(self._nodes[0], skills, PATIENCE_S, (kind,))
        self.client = ActionSkills(self._nodes[1], PATIENCE_S, (kind,))
        deadline = time.monotonic() + PATIENCE_S
        while self.client.missing() and time.monotonic() < deadline:
            self._executor.spin_once(timeout_sec=0.01)

    def step(self, step_body: Callable[[], float]) -> float:
        """The body waits while a goal or its result is on its way."""
        self._server.update()
        self._executor.spin_once(timeout_sec=0.001 if self._server.is_idle else 0)
        return 0.0 if self._server.is_idle else step_body()

    def close(self) -> None:
        self._executor.shutdown()
        for node in self._nodes:
            for action_end in list(node.waitables):  # the node leaves these, for the next to find
                action_end.destroy()
            node.destroy_node()
        self._context.try_shutdown()
