"""The tree's process against fake action servers, on wall time."""

import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from rerack_core.policy import Policy, save_policy
from rerack_core.skill import Code, Outcome
from rerack_core.task import Task

pytest.importorskip("rclpy")

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from rerack_interfaces.msg import Progress, Readiness
from rerack_ros import topics
from rerack_ros.skill_server import SkillServer

pytestmark = pytest.mark.ros


class EndlessSkill:
    feedback, started, outcome = "", False, None

    def start(self, _):
        self.started = True
        return self

    def poll(self):
        return self.outcome

    def cancel(self):
        self.outcome = Outcome(Code.CANCELLED)


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setenv("ROS_DOMAIN_ID", str(40 + os.getpid() % 20))
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    if os.environ.get("ROS_DISTRO") == "humble":
        monkeypatch.setenv("ROS_LOCALHOST_ONLY", "1")
    save_policy(Policy(Task(("red",), (1,)), {0: {0: 100.0}}), tmp_path / "policy.json")
    context, skill, trees = rclpy.Context(), EndlessSkill(), []
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    node, executor = Node("skills", context=context), SingleThreadedExecutor(context=context)
    executor.add_node(node)
    node.create_timer(0.04, SkillServer(node, skill, client_timeout_s=1000.0).update)
    readiness = node.create_publisher(Readiness, topics.READINESS, topics.LATCHED)

    def launch(*parameters, missing=()):
        readiness.publish(Readiness(missing=list(missing)))
        command = [sys.executable, "-m", "rerack_behaviors.ros_node", "--ros-args"]
        for parameter in (f"policy:={tmp_path / 'policy.json'}", *parameters):
            command += ["-p", parameter]
        trees.append(subprocess.Popen(command))
        return trees[-1]

    def spin_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            executor.spin_once(timeout_sec=0.02)

    yield SimpleNamespace(node=node, skill=skill, launch=launch, spin_until=spin_until)
    for tree in trees:
        tree.kill()
        tree.wait()
    node.destroy_node()
    context.try_shutdown()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_tree_waits_to_be_started_and_cancels_its_goal_on_a_signal(rig, number):
    tree, start = rig.launch(), rig.node.create_client(Trigger, topics.START)
    rig.spin_until(start.service_is_ready)
    quiet_until = time.monotonic() + 0.5
    rig.spin_until(lambda: time.monotonic() > quiet_until)
    assert not rig.skill.started
    start.call_async(Trigger.Request())
    rig.spin_until(lambda: rig.skill.started)
    tree.send_signal(number)
    rig.spin_until(lambda: rig.skill.outcome and tree.poll() is not None)
    assert tree.returncode == 0


def test_a_robot_that_never_gets_ready_fails_the_mission_by_name(rig):
    reports = []
    rig.node.create_subscription(Progress, topics.PROGRESS, reports.append, topics.LATCHED)
    rig.launch("autostart:=true", "ready_timeout_s:=4.0", missing=["messages on /scan"])
    rig.spin_until(lambda: reports)
    assert (reports[0].rows[0].status, rig.skill.started) == ("FAILURE", False)
    assert "messages on /scan" in reports[0].failure
