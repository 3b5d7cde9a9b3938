import pytest

from rerack_core.robot_model import ARM_JOINTS, WHEEL_JOINTS
from rerack_ros.gazebo.table import Throttle

pytest.importorskip("rclpy")

from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from sensor_msgs.msg import JointState

from rerack_ros import topics
from rerack_ros.gazebo.controllers_node import ControllersNode
from rerack_ros.messages import stamp_of
from rerack_ros.messages.body import twist_message

pytestmark = pytest.mark.ros


def test_the_throttle_passes_all_of_one_step_in_each_period():
    throttle, stamps_ms = Throttle(50), [4, 4, 8, 16, 20, 20, 24, 132, 136, 0]
    assert [ms for ms in stamps_ms if throttle.passes(ms * 10**6)] == [4, 4, 20, 20, 132, 0]


def test_the_base_keeps_to_its_limits_times_out_and_counts_its_wheels(graph):
    graph.add(ControllersNode(**graph.options))
    node, speeds, poses = graph.node("gazebo"), [0.0], []
    node.create_subscription(Twist, topics.DRIVE, lambda m: speeds.append(m.linear.x), 100)
    node.create_subscription(Odometry, topics.ODOMETRY, poses.append, 100)
    commands = node.create_publisher(Twist, topics.CMD_VEL, 1)
    joints = node.create_publisher(JointState, topics.RAW_JOINT_STATES, 1)

    def step(wheel_rad=0.0, command=False):
        message = JointState(name=[*WHEEL_JOINTS, *ARM_JOINTS], position=[wheel_rad] * 6)
        message.header.stamp = stamp_of(graph.time_s)
        joints.publish(message)
        if command:
            commands.publish(twist_message(5, 0))

    graph.advance_until(lambda: poses and speeds[-1], lambda: step(command=True))
    graph.advance(0.6, lambda: step(command=True))
    assert speeds[1] < 0.1
    assert speeds[-1] == max(speeds) == pytest.approx(0.26)
    graph.advance(0.5 + 0.26 + 0.08, lambda: step(10.0))
    graph.spin_until(lambda: speeds[-1] == 0)
    assert poses[-1].pose.pose.position.x == pytest.approx(0.33, abs=0.01)
