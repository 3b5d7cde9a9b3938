"""A SkillClient over the skills' actions. Nothing here blocks; the node's executor must spin."""

import math
import uuid
from collections.abc import Iterable, Sequence
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle
from rclpy.node import Node
from rclpy.task import Future
from unique_identifier_msgs.msg import UUID

from rerack_core.skill import GOALS, Code, Goal, Outcome
from rerack_ros import topics
from rerack_ros.messages.skill import action_name, action_type, goal_message, outcome_of
from rerack_ros.nodes import now_s

HEARTBEAT_PERIOD_S = 0.5


class ActionSkills:
    """`needed` are the goals whose servers count as missing. Any other can be sent too."""

    def __init__(
        self, node: Node, server_timeout_s: float, needed: Iterable[type[Goal]] = GOALS
    ) -> None:
        self.node, self.server_timeout_s = node, server_timeout_s
        self.heartbeat = node.create_publisher(UUID, topics.HEARTBEAT, 10)
        self._clients: dict[str, ActionClient] = {}
        self._needed = {action_name(kind): self.client_for(kind) for kind in needed}
        self._calls: list[ActionCall] = []

    def client_for(self, kind: type[Goal]) -> ActionClient:
        """The client of that goal's action, made on first use."""
        if (name := action_name(kind)) not in self._clients:
            self._clients[name] = ActionClient(self.node, action_type(kind), name)
        return self._clients[name]

    def start(self, goal: Goal) -> "ActionCall":
        self._calls = [call for call in self._calls if call.outcome is None]
        # Sent before a cancelled goal has ended, this one would find the skills busy.
        call = ActionCall(self, goal, after=[call for call in self._calls if call.cancelled])
        self._calls.append(call)
        call.poll()
        return call

    @property
    def is_idle(self) -> bool:
        """Whether every goal has ended."""
        return all(call.poll() is not None for call in self._calls)

    def missing(self) -> list[str]:
        """The needed servers that are not there yet."""
        return [
            f"a server for {self.node.resolve_topic_name(name)}"
            for name, client in self._needed.items()
            if not client.server_is_ready()
        ]


class ActionCall:
    """One goal. Its callbacks are its own, so a late answer never reaches another attempt."""

    def __init__(self, skills: ActionSkills, goal: Goal, after: Sequence["ActionCall"]) -> None:
        self.feedback = ""
        self.outcome: Outcome | None = None
        self.cancelled = False
        self._skills, self._goal, self._after = skills, goal, after
        self._name = skills.node.resolve_topic_name(action_name(type(goal)))
        self._id = UUID(uuid=list(uuid.uuid4().bytes))
        self._sent = self._is_accepted = False
        self._handle: Any = None
        self._heard_s, self._heartbeat_s = now_s(skills.node), -math.inf

    def poll(self) -> Outcome | None:
        """Poll often: the server cancels a goal that nobody follows any more."""
        if self.outcome is not None:
            return self.outcome
        time_s, timeout_s = now_s(self._skills.node), self._skills.server_timeout_s
        if not self._sent:
            self._try_to_send(time_s)
        elif self._handle is not None and time_s - self._heartbeat_s >= HEARTBEAT_PERIOD_S:
            self._heartbeat_s = time_s
            self._skills.heartbeat.publish(self._id)
        if time_s - self._heard_s > timeout_s:
            state = "silent" if self._sent else "absent"
            self._end(Code.NO_SERVER, f"the server of {self._name} was {state} for {timeout_s:g} s")
            self.cancel()  # in case it wakes up
        return self.outcome

    def cancel(self) -> None:
        if self.cancelled:
            return
        self.cancelled = True
        if not self._sent:
            self._end(Code.CANCELLED, "cancelled before it was sent")
        elif self._handle is not None:
            self._handle.cancel_goal_async()

    def _try_to_send(self, time_s: float) -> None:
        client = self._skills.client_for(type(self._goal))
        if any(call.poll() is None for call in self._after):
            self._heard_s = time_s
        elif client.server_is_ready():
            self._sent, self._heard_s, self._after = True, time_s, ()
            answer = client.send_goal_async(goal_message(self._goal), self._on_feedback, self._id)
            answer.add_done_callback(self._on_answer)

    def _on_answer(self, answer: Future) -> None:
        handle = answer.result()
        if not handle.accepted:
            self._end(Code.BAD_GOAL, f"the server of {self._name} rejected the goal")
            return
        self._follow(handle)

    def _follow(self, handle: ClientGoalHandle) -> None:
        if self._is_accepted:
            return
        self._is_accepted, self._handle, self._heard_s = True, handle, now_s(self._skills.node)
        handle.get_result_async().add_done_callback(self._on_result)
        if self.cancelled:
            handle.cancel_goal_async()

    def _on_feedback(self, message: Any) -> None:
        self.feedback, self._heard_s = message.feedback.activity, now_s(self._skills.node)
        if not self._is_accepted:
            # Just after discovery DDS can lose the server's answer, and the goal runs all the same.
            client = self._skills.client_for(type(self._goal))
            answer = action_type(type(self._goal)).Impl.SendGoalService.Response(accepted=True)
            self._follow(ClientGoalHandle(client, self._id, answer))
        elif self.cancelled and self._handle is not None:
            self._handle.cancel_goal_async()  # again, as the goal still runs

    def _on_result(self, result: Future) -> None:
        self._handle, reply = None, result.result()
        outcome = outcome_of(type(self._goal), reply.result)
        # A server that raises, or has forgotten the goal, sends an empty result, which reads as OK.
        if outcome.code is Code.OK and reply.status != GoalStatus.STATUS_SUCCEEDED:
            outcome = Outcome(Code.INTERNAL, f"the server of {self._name} gave no outcome")
        self.outcome = self.outcome or outcome

    def _end(self, code: Code, message: str) -> None:
        self.outcome = self.outcome or Outcome(code, message)
