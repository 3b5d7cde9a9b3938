"""What runs on a robot's own computer, as real processes: two robots in one ROS domain."""

import time
from pathlib import Path

import pytest

pytest.importorskip("rclpy")

from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from sensor_msgs.msg import JointState
from std_msgs.msg import Float64
from std_srvs.srv import Trigger
from trajectory_msgs.msg import JointTrajectory

import rerack
from rerack_bringup.graph import RosNode, mission_nodes
from rerack_bringup.isolation import private_graph
from rerack_bringup.processes import Processes
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS
from rerack_interfaces.msg import Progress
from rerack_ros import topics
from rerack_ros.hardware.visit import visiting

pytestmark = pytest.mark.ros

ABSENT = ("mujoco", "gymnasium", "torch", "dask", "distributed", "rerack_gym")
TREE = """
import dataclasses, py_trees, rerack

@dataclasses.dataclass(frozen=True)
class Spin(rerack.Goal):
    speeds: list[float]

@rerack.skill(Spin)
def spin(robot, goal):
    for speed in goal.speeds * 10:
        yield rerack.Command(angular_rad_s=speed)
    return rerack.Done("spun", {"joints": robot.arm_joints})

def mission(parts):
    leaf = parts.skill("Spin", Spin([0.25, 0.5]))
    report = parts.step("Report", lambda: str(leaf.answer))
    return py_trees.composites.Sequence("Mine", True, [leaf, report])
"""


class Base:
    """Stands still, and notes what it is told."""

    def __init__(self, node, namespace):
        self.turns, self.progress = set(), []

        def named(topic):
            return f"{namespace}/{topic}"

        joints = JointState(name=[*ARM_JOINTS, *FINGER_JOINTS], position=[0.0] * 6)
        odometry = Odometry()
        odometry.pose.pose.orientation.w = 1.0
        for topic, message in ((topics.JOINT_STATES, joints), (topics.ODOMETRY, odometry)):
            self._repeat(node, named(topic), message)
        for kind, topic, take, qos in (
            (Twist, topics.CMD_VEL, lambda command: self.turns.add(command.angular.z), 10),
            (Progress, topics.PROGRESS, self.progress.append, topics.LATCHED),
            (JointTrajectory, topics.ARM, lambda _: None, 10),
            (Float64, topics.GRIPPER, lambda _: None, 10),
        ):
            node.create_subscription(kind, named(topic), take, qos)
        self.start = node.create_client(Trigger, named(topics.START))

    def _repeat(self, node, topic, message):
        def send():
            message.header.stamp = node.get_clock().now().to_msg()
            publisher.publish(message)

        publisher = node.create_publisher(type(message), topic, 1)
        node.create_timer(0.05, send)


def start_graph(processes, folder, namespace):
    rerack.save_policy(rerack.learn(rerack.load_scenario()), policy := folder / "policy.json")
    (folder / "mine.py").write_text(TREE)
    own = f"{folder}/mine.py:mission"
    nodes = mission_nodes(policy, "builtin", sim_time=False, autostart=False, tree=own)
    for node in (*nodes, RosNode.ours("stand_ins", "rerack_ros.hardware.stand_ins_node")):
        processes.start(f"{namespace[1:]}-{node.name}", node.command_line(folder, namespace))


def test_two_robots_with_no_research_library_keep_to_their_namespaces(tmp_path, monkeypatch):
    def spin_until(condition):
        deadline_s = time.monotonic() + 120
        while not condition():
            assert not (ended := processes.ended()), list(map(processes.output, ended))
            assert time.monotonic() < deadline_s, "it never happened"
            spin()

    for name in ABSENT:
        Path(tmp_path, f"{name}.py").write_text(f"raise ModuleNotFoundError({name!r})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with private_graph(), Processes(tmp_path) as processes, visiting("bases") as (node, spin):
        one, two = Base(node, "/one"), Base(node, "/two")
        for namespace in ("/one", "/two"):
            start_graph(processes, tmp_path, namespace)
        spin_until(
            lambda: all("are ready" in processes.output(f"{n}-skills") for n in ("one", "two"))
        )
        spin_until(lambda: one.start.service_is_ready() and two.start.service_is_ready())
        one.start.call_async(Trigger.Request())
        spin_until(lambda: one.progress and one.progress[-1].phase == "over")

        root, _, report = one.progress[-1].rows
        assert (root.status, report.feedback) == ("SUCCESS", "{'joints': [0.0, 0.0, 0.0, 0.0]}")
        assert one.turns >= {0.25, 0.5}
        assert not any(two.turns)
        assert not two.progress
        names = {name for name, _ in node.get_topic_names_and_types()}
        names |= {name for name, _ in node.get_service_names_and_types()}
        ours = ("/one/", "/two/", f"/{node.get_name()}/")
        assert {n for n in names if not n.startswith(ours)} <= {"/rosout", "/parameter_events"}
