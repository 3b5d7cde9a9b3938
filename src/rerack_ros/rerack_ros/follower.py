"""Connects a watcher to the graph: tells it what is published, and passes on its orders."""

import functools
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from rclpy.node import Node
from std_srvs.srv import Trigger

from rerack_core.evidence import QValues, Snapshot, Surroundings
from rerack_core.mission import Watcher
from rerack_core.records import record_of
from rerack_interfaces import msg
from rerack_ros import learning, topics
from rerack_ros.messages import seconds_of
from rerack_ros.messages.mission import progress_of, verdict_of
from rerack_ros.nodes import create_wall_timer

ORDER_PERIOD_S = 0.05
REVIEW_PERIOD_S = 0.5
NO_TREE = f"Nothing publishes /{topics.TREE}: the tree's node is not running, or cannot be reached."


class Follower:
    """Streams are taken best effort and the rest is kept by its publishers, so none waits."""

    def __init__(self, node: Node, watcher: Watcher) -> None:
        self._node, self._watcher = node, watcher
        self._task: msg.Task | None = None
        self._table: msg.QTable | None = None
        services = {"pause": topics.PAUSE, "resume": topics.RESUME, "stop": topics.STOP}
        self._clients = {
            order: node.create_client(Trigger, name) for order, name in services.items()
        }
        for kind, topic, callback, qos in (
            (msg.Progress, topics.TREE, self._on_tree, topics.STORY),
            (msg.QValues, topics.POLICY, self._on_policy, topics.LATCHED),
            (msg.Verdict, topics.VERDICT, self._on_verdict, topics.LATCHED),
            (msg.Task, learning.TASK, self._on_task, topics.LATCHED),
            (msg.QTable, learning.Q_TABLE, self._on_table, topics.STORY),
            (msg.Snapshot, topics.SNAPSHOT, self._on_snapshot, topics.RECENT),
            (msg.Surroundings, topics.SURROUNDINGS, self._on_surroundings, topics.RECENT),
        ):
            node.create_subscription(kind, topic, callback, qos)
        create_wall_timer(node, ORDER_PERIOD_S, self._pass_orders)
        create_wall_timer(node, REVIEW_PERIOD_S, self._review)

    def _on_tree(self, message: msg.Progress) -> None:
        # A node that has yet to hear the simulated clock stamps its messages 0.
        self._watcher.tell(progress_of(message), seconds_of(message.stamp) or None)
        self._watcher.warn("")

    def _on_policy(self, message: msg.QValues) -> None:
        self._watcher.tell(record_of(message, QValues))

    def _on_verdict(self, message: msg.Verdict) -> None:
        self._watcher.tell(verdict_of(message), seconds_of(message.stamp))

    def _on_snapshot(self, message: msg.Snapshot) -> None:
        self._watcher.tell(record_of(message, Snapshot), message.stamp_s)

    def _on_surroundings(self, message: msg.Surroundings) -> None:
        self._watcher.tell(record_of(message, Surroundings), message.stamp_s)

    def _on_task(self, message: msg.Task) -> None:
        self._task = message
        if self._table:
            self._on_table(self._table)

    def _on_table(self, message: msg.QTable) -> None:
        self._table = None if self._task else message
        if task := self._task:
            cells = tuple(message.states), tuple(message.actions), tuple(message.values)
            table = QValues(tuple(task.colors), tuple(task.labels), *cells)
            self._watcher.tell(replace(table, moves_tried=message.moves_tried))

    def _pass_orders(self) -> None:
        for order, answer in self._watcher.orders.take():
            client = self._clients[order]
            if client.service_is_ready():
                call = client.call_async(Trigger.Request())
                call.add_done_callback(functools.partial(_answer, answer))
            else:
                answer.set_result(f"nothing serves {client.srv_name}")

    def _review(self) -> None:
        is_silent = not self._node.count_publishers(self._node.resolve_topic_name(topics.TREE))
        is_learning = self._node.count_publishers(self._node.resolve_topic_name(learning.Q_TABLE))
        self._watcher.warn(NO_TREE if is_silent and not is_learning else "")


def _answer(answer: Future[str], call: Any) -> None:
    answer.set_result(call.result().message)
