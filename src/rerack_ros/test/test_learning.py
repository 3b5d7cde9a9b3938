import os
import random
import subprocess
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest

from rerack_core.learning.learner import StalledError
from rerack_core.learning.methods import episodes, make_learner
from rerack_core.learning.settings import Settings
from rerack_core.policy_files import load_policy
from rerack_core.scenario import load_scenario, save_scenario
from rerack_core.task import RewardRules
from rerack_ros import learning
from rerack_sim.rewards import RewardReferee

pytestmark = pytest.mark.ros
COURSE = load_scenario()


@pytest.fixture
def start(graph):
    """Adds the phantom or the learner, with these parameters."""
    from rclpy.parameter import Parameter

    from rerack_ros.learning.learner_node import LearnerNode
    from rerack_ros.learning.phantom_node import PhantomNode

    def add(name, remap=(), **parameters):
        overrides = [Parameter(key, value=value) for key, value in parameters.items()]
        options = {**graph.options, "parameter_overrides": overrides, "cli_args": list(remap)}
        return graph.add({"phantom": PhantomNode, "learner": LearnerNode}[name](**options))

    return add


def listen(graph, kind, topic):
    from rclpy.qos import DurabilityPolicy, QoSProfile

    heard, latched = [], QoSProfile(depth=1000, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    graph.node(f"hears_{kind.__name__}").create_subscription(kind, topic, heard.append, latched)
    return heard


def in_process(scenario, **settings):
    learner = make_learner(scenario.task, scenario.reward, Settings(**settings))
    list(episodes(learner, RewardReferee(scenario).reward))
    return learner


def tamper(graph, start, choose_reply, **parameters):
    """Puts the phantom behind a server that answers with `choose_reply(all its replies so far)`."""
    from rclpy.callback_groups import ReentrantCallbackGroup

    from rerack_interfaces.srv import TryMove

    start("phantom", ["--ros-args", "-r", f"{learning.TRY_MOVE}:=/behind"], **parameters)
    node, group, replies = graph.node("tamperer"), ReentrantCallbackGroup(), []
    unanswered = []
    client = node.create_client(TryMove, "/behind", callback_group=group)
    graph.spin_until(client.service_is_ready)

    async def answer(request, _):
        unanswered.append(request)
        replies.append(await client.call_async(request))
        reply = await choose_reply(replies)
        unanswered.pop()
        return reply

    def settle(learner, release=lambda: None):
        """Humble's executor cannot shut down while a callback is suspended."""
        graph.executor.remove_node(learner)
        graph.spin_until(lambda: release() or not unanswered)

    node.create_service(TryMove, learning.TRY_MOVE, answer, callback_group=group)
    return settle


def test_the_table_is_published_as_it_changes_and_the_plan_at_the_end(graph, start, tmp_path):
    from rerack_interfaces import msg

    tables, plans = (
        listen(graph, msg.QTable, learning.Q_TABLE),
        listen(graph, msg.Plan, learning.PLAN),
    )
    start("learner", policy=str(tmp_path / "policy.json"))  # before the phantom is there
    start("phantom")
    expected = in_process(COURSE)
    graph.spin_until(lambda: plans and tables and tables[-1].moves_tried == expected.moves_tried)
    assert [{move.color: move.block for move in plan.moves} for plan in plans] == [COURSE.goal]
    assert [table.moves_tried for table in tables] == [1, *range(3, expected.moves_tried + 1, 3)]
    last, table = tables[-1], expected.policy().table
    assert list(last.values) == [
        table[s][a] for s, a in zip(last.states, last.actions, strict=True)
    ]
    assert len(last.values) == 12
    assert load_policy(tmp_path / "policy.json").table == table


@pytest.mark.parametrize("method", ["replay", "classic"])
def test_late_repeated_and_reordered_replies_leave_the_table_true(graph, start, tmp_path, method):
    from rclpy.task import Future

    # With noise no two rewards are alike, so any mix-up would show.
    scenario = replace(COURSE, reward=RewardRules(graded=True, noise=30))
    save_scenario(scenario, tmp_path / "noisy.yaml")
    rng, held, seen = random.Random(0), [], set()

    def release():
        while held:
            held.pop().set_result(None)  # the newest first

    async def choose_reply(replies):
        reply = replies[-1]
        seen.add(mishap := rng.choice(["none", "held", "stale", "release"]))
        if mishap == "held":
            held.append(Future(executor=graph.executor))
            await held[-1]
        if mishap == "release":
            release()
        return rng.choice(replies) if mishap == "stale" else reply

    settle = tamper(graph, start, choose_reply, scenario=str(tmp_path / "noisy.yaml"))
    node = start("learner", method=method, max_moves=30, resend_period_s=0.0, reply_timeout_s=30.0)
    with suppress(StalledError):  # classic has no plan by then
        graph.spin_until(lambda: node.learner and node.learner.finished)
    settle(node, release)
    expected = in_process(scenario, method=method, max_moves=30)
    assert len(seen) == 4
    assert (node.learner.actions, node.learner.rewards) == (expected.actions, expected.rewards)
    assert node.learner.policy() == expected.policy()


def test_a_reply_about_another_state_teaches_nothing_and_the_wait_ends(graph, start):
    async def choose_reply(replies):
        if replies[-1].trial == 2:
            replies[-1].placed[0].block, replies[-1].reward = 9, 100.0
        return replies[-1]

    settle = tamper(graph, start, choose_reply)
    node = start("learner", reply_timeout_s=1.0)
    with pytest.raises(StalledError, match="did not answer trial 2"):
        graph.spin_until(lambda: False)
    settle(node)
    assert node.learner.rewards == [0, 0]


def test_the_wait_for_a_phantom_ends(graph, start):
    start("learner", ready_timeout_s=0.05)
    with pytest.raises(StalledError, match="start the phantom robot"):
        graph.spin_until(lambda: False)


def test_a_learner_that_stops_too_soon_saves_no_policy(graph, start, tmp_path):
    start("phantom")
    start("learner", method="classic", patience=2, policy=str(tmp_path / "policy.json"))
    with pytest.raises(StalledError, match="2 moves found no plan"):
        graph.spin_until(lambda: False)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("move", [("red", 2), ("green", 1), ("pink", 2), ("green", 4)])
def test_the_phantom_refuses_an_illegal_move(graph, start, move):
    from rerack_interfaces.srv import TryMove
    from rerack_ros.messages.learning import move_messages

    start("phantom")
    client = graph.node("student").create_client(TryMove, learning.TRY_MOVE)
    graph.spin_until(client.service_is_ready)
    first, second = move_messages([("red", 1), move])
    future = client.call_async(TryMove.Request(trial=7, placed=[first], move=second))
    reply = graph.spin_until(future.result)
    assert (reply.trial, reply.reward) == (7, 0)
    assert "not a legal move" in reply.refusal


def test_the_two_nodes_learn_as_processes_of_their_own(graph, tmp_path):
    from rerack_interfaces import msg

    plans = listen(graph, msg.Plan, learning.PLAN)
    domain = str(graph.options["context"].get_domain_id())
    environment = {**os.environ, "ROS_DOMAIN_ID": domain, "ROS_LOG_DIR": str(tmp_path)}
    with ExitStack() as stack:
        for name in ("learner", "phantom"):
            command = [sys.executable, "-m", f"rerack_ros.learning.{name}_node"]
            stack.callback(
                stack.enter_context(subprocess.Popen(command, env=environment)).terminate
            )
        [plan] = graph.spin_until(lambda: plans)
    assert {move.color: move.block for move in plan.moves} == COURSE.goal
