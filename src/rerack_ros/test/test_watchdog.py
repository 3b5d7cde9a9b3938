import math
from types import SimpleNamespace

import pytest

pytest.importorskip("rclpy")

from geometry_msgs.msg import Twist
from sensor_msgs.msg import LaserScan

from rerack_ros import topics
from rerack_ros.messages.body import twist_message
from rerack_ros.watchdog_node import WatchdogNode

pytestmark = pytest.mark.ros


@pytest.fixture
def driving(graph):
    """A base that holds its last command, moving through the watchdog."""
    graph.add(WatchdogNode(**graph.options))
    node, speeds = graph.node("robot"), [0.0]
    node.create_subscription(Twist, topics.CMD_VEL, lambda m: speeds.append(m.linear.x), 10)
    commands = node.create_publisher(Twist, topics.WANTED_VELOCITY, 1)
    scans = node.create_publisher(LaserScan, topics.SCAN, topics.NEWEST)

    def send(speed=0.2, ranges=(math.inf, math.inf)):
        if speed is not None:
            commands.publish(twist_message(speed, 0))
        if ranges is not None:
            scans.publish(LaserScan(ranges=list(ranges)))

    graph.advance_until(lambda: speeds[-1] == 0.2, send)
    return SimpleNamespace(send=send, speeds=speeds)


@pytest.mark.parametrize(
    "fault",
    [
        {"speed": None},
        {"speed": math.nan},
        {"ranges": None},
        {"ranges": ()},
        {"ranges": (0.0, math.nan)},
    ],
    ids=str,
)
def test_the_base_stops_within_half_a_second_and_goes_on_afterwards(graph, driving, fault):
    graph.advance(0.48, lambda: driving.send(**fault))
    graph.spin_until(lambda: driving.speeds[-1] == 0)
    graph.advance_until(lambda: driving.speeds[-1] == 0.2, driving.send)


def test_healthy_commands_pass_unbroken_with_scans_at_5_hz(graph, driving):
    del driving.speeds[:]
    for _ in range(6):
        graph.advance(0.04, driving.send)
        graph.advance(0.16, lambda: driving.send(ranges=None))
    assert set(driving.speeds) == {0.2}


def test_a_parameter_takes_effect_or_is_refused(graph, driving):
    from rclpy.parameter import Parameter

    [watchdog] = (node for node in graph.executor.get_nodes() if isinstance(node, WatchdogNode))

    def is_taken(name, value):
        return watchdog.set_parameters([Parameter(name, value=value)])[0].successful

    assert not is_taken("rate_hz", 5.0)
    assert not any(is_taken("scan_timeout_s", bad) for bad in (-1.0, math.inf, math.nan, "soon"))
    assert watchdog.describe_parameter("scan_timeout_s").description
    assert is_taken("scan_timeout_s", 0.001)
    graph.advance(0.16, lambda: driving.send(ranges=None))  # well within the default
    graph.spin_until(lambda: driving.speeds[-1] == 0)
