"""The client and the server, over real actions, with skills that do as the test says."""

import dataclasses
from types import SimpleNamespace

import pytest

from rerack_core.geometry import Pose
from rerack_core.props import COURSE_PROPS
from rerack_core.skill import (
    GOALS,
    Belief,
    Code,
    Landmark,
    NavigateToBlock,
    Outcome,
    Perceive,
    Pick,
    Place,
)

pytest.importorskip("rclpy")

from action_msgs.msg import GoalStatus
from rclpy.action import ActionServer

from rerack_interfaces import msg
from rerack_ros.messages.skill import action_name, action_type, goal_message
from rerack_ros.skill_client import ActionCall, ActionSkills
from rerack_ros.skill_server import SkillServer

pytestmark = pytest.mark.ros

BELIEF = Belief(
    Pose(1, 2, 0.5), (Landmark.of(COURSE_PROPS["3"], Pose(-2, 0, 3), 0.9, 0.01),), held="red"
)


class FakeCall:
    def __init__(self, goal):
        self.goal, self.feedback, self.outcome, self.cancels = goal, "", None, 0

    def poll(self):
        return self.outcome

    def cancel(self):
        self.cancels += 1


class FakeSkills(list):
    def start(self, goal):
        self.append(FakeCall(goal))
        return self[-1]


@pytest.fixture
def rig(graph):
    skills, server_node = FakeSkills(), graph.node("server")
    server = SkillServer(server_node, skills, client_timeout_s=2.0)
    server_node.create_timer(0.04, server.update)
    client = ActionSkills(graph.node("client"), server_timeout_s=3.0)
    graph.advance_until(lambda: not client.missing())

    def start(goal):
        count, call = len(skills), client.start(goal)
        graph.advance_until(lambda: len(skills) > count, call.poll)
        return call, skills[-1]

    return SimpleNamespace(skills=skills, server_node=server_node, client=client, start=start)


def test_the_interfaces_have_every_code_and_every_field_of_each_goal():
    assert {code.name: getattr(msg.Outcome, code.name, None) for code in Code} == Code.__members__
    for kind in GOALS:
        fields = action_type(kind).Goal.get_fields_and_field_types()
        assert list(fields) == [field.name for field in dataclasses.fields(kind)]


def test_each_goal_runs_once_and_gets_its_own_feedback_and_outcome(graph, rig):
    goals = [Perceive(("red", "3")), NavigateToBlock("3"), Pick("red"), Pick("blue"), Place(3)]
    for goal, code in zip(goals, [Code.OK, Code.BLOCKED, Code.OK, Code.BUSY, Code.OK], strict=True):
        call, skill = rig.start(goal)
        skill.feedback = f"working on {goal}"
        graph.advance_until(lambda c=call, s=skill: c.feedback == s.feedback, call.poll)
        skill.outcome = Outcome(code, str(goal), BELIEF)
        assert graph.advance_until(call.poll) == skill.outcome
    assert [(skill.goal, skill.cancels) for skill in rig.skills] == [(goal, 0) for goal in goals]


def test_a_slow_goal_outlives_both_deadlines(graph, rig):
    call, skill = rig.start(Pick("red"))
    graph.advance(5, call.poll)
    assert (call.poll(), skill.cancels) == (None, 0)


@pytest.mark.parametrize("answer_is_lost", [False, True])
def test_a_cancel_before_acceptance_still_cancels(graph, rig, monkeypatch, answer_is_lost):
    if answer_is_lost:
        monkeypatch.setattr(ActionCall, "_on_answer", lambda *_: None)
    call = rig.client.start(Pick("red"))
    call.cancel()
    graph.advance_until(lambda: rig.skills and rig.skills[0].cancels)
    assert graph.time_s < 3  # sooner than a missed heartbeat would have done it
    rig.skills[0].outcome = Outcome(Code.CANCELLED)
    assert graph.advance_until(call.poll).code is Code.CANCELLED


def test_the_next_attempt_waits_for_a_cancelled_one_and_never_gets_its_result(graph, rig):
    first, skill = rig.start(Pick("red"))
    first.cancel()
    second = rig.client.start(Pick("red"))
    graph.advance(1, second.poll)
    assert len(rig.skills) == 1
    skill.outcome = Outcome(Code.OK, "too late")
    graph.advance_until(lambda: len(rig.skills) == 2, second.poll)
    assert second.poll() is None
    rig.skills[1].outcome = Outcome(Code.GRASP_MISSED)
    assert graph.advance_until(second.poll).code is Code.GRASP_MISSED


def test_a_missing_server_fails_by_name(graph):
    client = ActionSkills(graph.node("client"), server_timeout_s=1.0)
    graph.advance()
    call = client.start(NavigateToBlock("3"))
    graph.advance(0.9, call.poll)
    assert call.poll() is None
    graph.advance(0.2)
    assert call.poll().code is Code.NO_SERVER
    assert "/rerack/navigate_to_block" in call.poll().message


def test_a_server_that_dies_mid_goal_fails_by_name_and_is_cancelled_if_it_wakes(graph, rig):
    call, skill = rig.start(Pick("red"))
    graph.advance(0.4, call.poll)
    graph.executor.remove_node(rig.server_node)
    graph.advance(3.2, call.poll)
    assert call.poll().code is Code.NO_SERVER
    assert "/rerack/pick" in call.poll().message
    graph.executor.add_node(rig.server_node)
    graph.advance_until(lambda: skill.cancels)


def test_a_goal_is_cancelled_when_its_client_dies(graph, rig):
    call, skill = rig.start(Pick("red"))
    graph.advance(1, call.poll)
    assert not skill.cancels
    graph.advance(2.2)
    assert skill.cancels == 1


@pytest.mark.parametrize(
    ("code", "status"),
    [(Code.OK, "SUCCEEDED"), (Code.BLOCKED, "ABORTED"), (Code.CANCELLED, "CANCELED")],
)
def test_a_plain_action_client_needs_no_heartbeat(graph, rig, code, status):
    answer = rig.client.client_for(Place).send_goal_async(goal_message(Place(2)))
    graph.advance_until(answer.done)
    graph.advance(2.4)
    assert not rig.skills[0].cancels
    if code is Code.CANCELLED:
        answer.result().cancel_goal_async()
        graph.advance_until(lambda: rig.skills[0].cancels)
    rig.skills[0].outcome = Outcome(code)
    result = answer.result().get_result_async()
    graph.advance_until(result.done)
    assert result.result().status == getattr(GoalStatus, f"STATUS_{status}")


def test_an_abort_with_an_empty_result_is_not_a_success(graph):
    def execute(handle):
        handle.abort()
        return action_type(Pick).Result()

    ActionServer(graph.node("server"), action_type(Pick), action_name(Pick), execute)
    client = ActionSkills(graph.node("client"), server_timeout_s=1000.0)
    assert graph.advance_until(client.start(Pick("red")).poll).code is Code.INTERNAL
