"""Pause, resume, stop, the mission's action and a restart, over real rclpy with fake skills."""

import itertools
import os
import time

import pytest

from rerack_core.geometry import Pose
from rerack_core.policy import Policy, save_policy
from rerack_core.props import COURSE_PROPS
from rerack_core.skill import Belief, Code, Landmark, NavigateToBlock, Outcome, Pick, Place
from rerack_core.task import Task

pytest.importorskip("rclpy")

import rclpy
from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from rerack_behaviors.ros_node import TreeNode
from rerack_interfaces.action import RunMission
from rerack_interfaces.msg import Progress, Readiness
from rerack_ros import topics
from rerack_ros.skill_server import SkillServer

pytestmark = pytest.mark.ros

# rclpy keeps a destroyed node's servers until they are collected, so each test has its own domain.
DOMAINS = itertools.cycle(range(20, 30))
CARRYING = NavigateToBlock("1")


class Call:
    feedback, outcome = "working", None

    def poll(self):
        return self.outcome

    def cancel(self):
        self.outcome = self.outcome or Outcome(Code.CANCELLED)


class FakeSkills:
    """Each succeeds at once, but the first drive with the load never ends."""

    def __init__(self):
        self.goals, self.endless, self.held, self.dumbbell = [], None, "", Pose(1, 0)

    def start(self, goal):
        call = Call()
        if self.endless and self.endless.outcome is None:
            call.outcome = Outcome(Code.BUSY)
            return call
        self.goals.append(goal)
        if goal == CARRYING and not self.endless:
            self.endless = call
            return call
        if isinstance(goal, Pick):
            self.held = goal.color
        elif isinstance(goal, Place):
            self.held, self.dumbbell = "", Pose(-1.3, 0)
        poses = {"1": Pose(-2, 0), **({} if self.held else {"red": self.dumbbell})}
        landmarks = tuple(
            Landmark.of(COURSE_PROPS[label], pose, 0.9, 0.01) for label, pose in poses.items()
        )
        call.outcome = Outcome(Code.OK, "", Belief(Pose(), landmarks, self.held))
        return call

    def grasps(self):
        return [goal for goal in self.goals if isinstance(goal, Pick | Place)]


class Rig:
    def __init__(self, policy):
        self._context, self._policy = rclpy.Context(), policy
        options = {"signal_handler_options": SignalHandlerOptions.NO}
        rclpy.init(args=[], context=self._context, domain_id=next(DOMAINS), **options)
        self.executor = SingleThreadedExecutor(context=self._context)
        self.node, self.skills = Node("skills", context=self._context), FakeSkills()
        self.executor.add_node(self.node)
        self.node.create_timer(0.02, SkillServer(self.node, self.skills, 1.5).update)
        self.node.create_publisher(Readiness, topics.READINESS, topics.LATCHED).publish(Readiness())
        self.reports = []
        self.node.create_subscription(Progress, topics.PROGRESS, self.reports.append, 10)
        self.start_tree()

    def start_tree(self, **settings):
        settings = {"policy": str(self._policy), "server_timeout_s": 20.0, **settings}
        overrides = [Parameter(name, value=value) for name, value in settings.items()]
        self.tree = TreeNode(context=self._context, parameter_overrides=overrides)
        self.executor.add_node(self.tree)

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not (value := condition()):
            assert time.monotonic() < deadline, "it never happened"
            self.executor.spin_once(timeout_sec=0.02)
        return value

    def call(self, name):
        client = self.node.create_client(Trigger, name)
        self.until(client.service_is_ready)
        return self.until(client.call_async(Trigger.Request()).result)

    def send_goal(self, on_feedback=None):
        client = ActionClient(self.node, RunMission, topics.RUN_MISSION)
        self.until(client.server_is_ready)
        return self.until(client.send_goal_async(RunMission.Goal(), on_feedback).result)

    def root(self):
        return self.reports and self.reports[-1].rows[0]

    def until_root_is(self, status):
        self.until(lambda: self.reports and self.root().status == status)

    def close(self):
        for node in self.executor.get_nodes():
            node.destroy_node()
        self._context.try_shutdown()


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    if os.environ.get("ROS_DISTRO") == "humble":
        monkeypatch.setenv("ROS_LOCALHOST_ONLY", "1")
    save_policy(Policy(Task(("red",), (1,)), {0: {0: 100.0}}), tmp_path / "policy.json")
    rig = Rig(tmp_path / "policy.json")
    yield rig
    rig.close()


def test_a_pause_cancels_the_skill_and_a_resume_carries_on_with_the_load(rig):
    assert rig.call(topics.PAUSE).message == "the mission has not been started"
    assert rig.call(topics.START).success
    rig.until(lambda: rig.skills.endless)
    assert not rig.call(topics.RESUME).success
    assert rig.call(topics.PAUSE).success
    rig.until(lambda: rig.skills.endless.outcome and rig.root().feedback == "paused")
    goals, reports = len(rig.skills.goals), len(rig.reports)
    assert rig.call(topics.START).message == "the mission is paused"
    rig.until(lambda: len(rig.reports) > reports + 1)
    assert len(rig.skills.goals) == goals
    assert rig.call(topics.RESUME).success
    rig.until_root_is("SUCCESS")
    assert (rig.skills.grasps(), rig.reports[-1].recoveries) == ([Pick("red"), Place(1)], 0)


def test_a_stop_ends_the_mission_and_its_goal_and_a_new_start_finishes_it(rig):
    result = rig.send_goal().get_result_async()
    rig.until(lambda: rig.skills.endless)
    assert rig.call(topics.STOP).success
    rig.until(lambda: rig.skills.endless.outcome and result.done())
    assert result.result().status == GoalStatus.STATUS_ABORTED
    assert result.result().result.failure == "stopped on request"
    assert rig.call(topics.RESUME).message == "the mission is over"
    assert rig.until(rig.send_goal().get_result_async().result).result.success
    assert rig.skills.grasps() == [Pick("red"), Place(1)]


def test_the_action_gives_feedback_refuses_a_second_goal_and_can_be_cancelled(rig):
    activities = []
    goal = rig.send_goal(lambda message: activities.append(message.feedback.activity))
    rig.until(lambda: "Go to the block: working" in activities)
    second = rig.until(rig.send_goal().get_result_async().result)
    assert (second.result.failure, rig.skills.endless.outcome) == ("another goal is running", None)
    goal.cancel_goal_async()
    assert rig.until(goal.get_result_async().result).status == GoalStatus.STATUS_CANCELED
    rig.until(lambda: rig.skills.endless.outcome)


def test_a_tree_that_replaces_a_dead_one_delivers_what_the_robot_holds(rig):
    rig.call(topics.START)
    rig.until(lambda: rig.skills.endless)
    carrying_until = time.monotonic() + 0.6  # long enough for a heartbeat
    rig.until(lambda: time.monotonic() > carrying_until)
    rig.executor.remove_node(rig.tree)  # with no farewell, as if killed
    rig.tree.destroy_node()
    rig.start_tree(autostart=True)
    rig.until_root_is("SUCCESS")
    assert rig.skills.endless.outcome.code == Code.CANCELLED
    assert rig.skills.grasps() == [Pick("red"), Place(1)]
