"""Serves every skill as an action, by passing its goals to a SkillClient."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.node import Node
from rclpy.task import Future
from unique_identifier_msgs.msg import UUID

from rerack_core.skill import GOALS, Code, Goal, Outcome, PlanPlacement, SkillCall, SkillClient
from rerack_ros import topics
from rerack_ros.messages.skill import action_name, action_type, goal_of, result_message
from rerack_ros.nodes import now_s

# Feedback repeats at this period even when unchanged, which tells the client that the server lives.
FEEDBACK_PERIOD_S = 0.5
# Every status message lists each goal whose result is kept, and every client must unpack it.
RESULT_KEPT_S, QUICK_RESULT_KEPT_S = 30, 1


@dataclass
class _Job:
    kind: type[Goal]
    handle: ServerGoalHandle
    call: SkillCall
    outcome: Future
    feedback: str = ""
    feedback_s: float = -math.inf
    heartbeat_s: float = math.inf  # a client that never sends one is never missed
    cancelled: bool = False


class SkillServer:
    """Call `update` after each step of the skills."""

    def __init__(
        self,
        node: Node,
        skills: SkillClient,
        client_timeout_s: float,
        kinds: Iterable[type[Goal]] = GOALS,
    ) -> None:
        self._node, self._skills, self._client_timeout_s = node, skills, client_timeout_s
        self._jobs: list[_Job] = []
        node.create_subscription(UUID, topics.HEARTBEAT, self._hear_client, 10)
        by_action: dict[str, list[type[Goal]]] = defaultdict(list)
        for kind in kinds:
            by_action[action_name(kind)].append(kind)
        self._servers = [
            ActionServer(
                node,
                action_type(carried[0]),
                name,
                functools.partial(self._execute, carried),
                cancel_callback=lambda _: CancelResponse.ACCEPT,
                result_timeout=QUICK_RESULT_KEPT_S if PlanPlacement in carried else RESULT_KEPT_S,
            )
            for name, carried in by_action.items()
        ]

    @property
    def is_idle(self) -> bool:
        """Whether no goal is running."""
        return not self._jobs

    def update(self) -> None:
        """Pass on cancels, feedback and outcomes."""
        time_s = now_s(self._node)
        for job in self._jobs:
            if job.handle.is_cancel_requested:
                self._cancel(job, "its client asked")
            elif time_s - job.heartbeat_s > self._client_timeout_s:
                self._cancel(job, "its client has gone silent")
            if job.outcome.done():
                continue
            if (outcome := job.call.poll()) is not None:
                job.outcome.set_result(outcome)
            elif job.call.feedback != job.feedback or time_s - job.feedback_s >= FEEDBACK_PERIOD_S:
                job.feedback, job.feedback_s = job.call.feedback, time_s
                job.handle.publish_feedback(action_type(job.kind).Feedback(activity=job.feedback))

    def cancel_all(self, cause: str) -> None:
        """The cause is logged."""
        for job in self._jobs:
            self._cancel(job, cause)

    async def _execute(self, kinds: list[type[Goal]], handle: ServerGoalHandle) -> Any:
        try:
            goal = goal_of(handle.request, kinds)
        except Exception as error:  # a user's own goal class may raise anything
            handle.abort()
            return result_message(kinds[0], Outcome(Code.BAD_GOAL, str(error)))
        kind, call = type(goal), self._skills.start(goal)
        job = _Job(kind, handle, call, Future(executor=self._node.executor))
        # The executor looks at a waiting coroutine only when something wakes it.
        job.outcome.add_done_callback(lambda _: None)
        self._jobs.append(job)
        outcome: Outcome = await job.outcome
        self._jobs.remove(job)
        if outcome.code is Code.OK:
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return result_message(kind, outcome)

    def _cancel(self, job: _Job, cause: str) -> None:
        if not job.cancelled:
            job.cancelled = True
            self._node.get_logger().info(f"cancelling {job.kind.__name__}: {cause}")
            job.call.cancel()

    def _hear_client(self, goal_id: UUID) -> None:
        for job in self._jobs:
            if bytes(job.handle.goal_id.uuid) == bytes(goal_id.uuid):
                job.heartbeat_s = now_s(self._node)
