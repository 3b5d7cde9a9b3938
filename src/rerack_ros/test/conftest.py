import os
import time

import pytest


class Graph:
    """Real rclpy nodes under one executor, on a simulated clock that only `advance` moves."""

    def __init__(self):
        import rclpy
        from rclpy.executors import SingleThreadedExecutor
        from rclpy.parameter import Parameter
        from rclpy.signals import SignalHandlerOptions
        from rosgraph_msgs.msg import Clock

        self._context = rclpy.Context()
        rclpy.init(
            args=[],
            context=self._context,
            domain_id=40 + os.getpid() % 20,
            signal_handler_options=SignalHandlerOptions.NO,
        )
        self.options = {
            "context": self._context,
            "parameter_overrides": [Parameter("use_sim_time", value=True)],
        }
        self.executor = SingleThreadedExecutor(context=self._context)
        self.time_s = 1.0
        self._nodes = []
        self._clock = self.node("clock").create_publisher(Clock, "/clock", 1)

    def node(self, name):
        from rclpy.node import Node

        return self.add(Node(name, **self.options))

    def add(self, node):
        self._nodes.append(node)
        self.executor.add_node(node)
        return node

    def spin_until(self, condition):
        deadline = time.monotonic() + 30
        while not (value := condition()):
            assert time.monotonic() < deadline, "it never happened"
            self.executor.spin_once(timeout_sec=0.01)
        return value

    def advance(self, duration_s=0.04, each_step=lambda: None):
        from rosgraph_msgs.msg import Clock

        from rerack_ros.messages import stamp_of
        from rerack_ros.nodes import now_s

        def all_have_the_time():
            self._clock.publish(Clock(clock=stamp_of(self.time_s)))
            for _ in range(4 * len(self._nodes)):
                self.executor.spin_once(timeout_sec=0)
            return all(now_s(node) > self.time_s - 1e-6 for node in self.executor.get_nodes())

        for _ in range(round(duration_s / 0.04)):
            self.time_s += 0.04
            each_step()
            self.spin_until(all_have_the_time)

    def advance_until(self, condition, each_step=lambda: None):
        return self.spin_until(lambda: self.advance(0.04, each_step) or condition())

    def close(self):
        self.executor.shutdown()
        for node in self._nodes:
            node.destroy_node()
        self._context.try_shutdown()


@pytest.fixture
def graph(monkeypatch):
    pytest.importorskip("rclpy")
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    if os.environ.get("ROS_DISTRO") == "humble":
        monkeypatch.setenv("ROS_LOCALHOST_ONLY", "1")
    graph = Graph()
    yield graph
    graph.close()
