"""The learner's node: each reply sets off the next trial, and a timer keeps the deadlines."""

import math
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rerack_core.errors import InputError
from rerack_core.learning.learner import Learner, StalledError
from rerack_core.learning.methods import make_learner
from rerack_core.learning.settings import Settings
from rerack_core.policy import QTable, save_policy
from rerack_interfaces import msg
from rerack_interfaces.srv import TryMove
from rerack_ros import learning, topics
from rerack_ros.messages.learning import move_messages, moves_of, table_message, task_of
from rerack_ros.nodes import RerackNode, create_wall_timer, run

WATCH_PERIOD_S = 0.01
# A larger table takes far longer to build than a move takes, so it goes out only this often.
SMALL_TASK_STATES = 1000
LARGE_TABLE_PERIOD_S = 1.0


class LearnerNode(RerackNode):
    """Its parameters include the fields of `Settings`. A missed deadline raises StalledError."""

    def __init__(self, learner: Learner | None = None, **options: Any) -> None:
        """Without `learner`, it makes one when the task is announced."""
        super().__init__("learner", **options)
        try:
            self._tuning = Settings(**{key: self.settings[key] for key in asdict(Settings())})
        except ValueError as error:
            raise InputError(f"{error}.") from error
        self.learner = learner
        self._client = self.create_client(TryMove, learning.TRY_MOVE)
        self._tables = self.create_publisher(msg.QTable, learning.Q_TABLE, topics.LATCHED)
        self._plans = self.create_publisher(msg.Plan, learning.PLAN, topics.LATCHED)
        self._table: QTable | None = None
        self._requests: list[Any] = []  # the pending trial's
        self._table_s = self._asked_s = -math.inf
        self._deadline_s = time.monotonic() + self.settings["ready_timeout_s"]
        self._timer = create_wall_timer(self, WATCH_PERIOD_S, self._watch)
        self.create_subscription(msg.Task, learning.TASK, self._on_task, topics.LATCHED)

    def _on_task(self, message: msg.Task) -> None:
        task, rules = task_of(message)
        self.learner = self.learner or make_learner(task, rules, self._tuning)
        if (task, rules) != (self.learner.task, self.learner.rules):
            raise StalledError(f"another task came on {learning.TASK}; run one phantom robot")

    def _watch(self) -> None:
        if time.monotonic() > self._deadline_s:
            if self.learner is None:
                raise StalledError(f"no task came on {learning.TASK}; start the phantom robot")
            number = len(self.learner.actions)
            raise StalledError(f"{learning.TRY_MOVE} did not answer trial {number}")
        is_due = time.monotonic() - self._asked_s > self.settings["resend_period_s"]
        if self.learner and is_due and self._client.service_is_ready():
            self._ask(self.learner)

    def _ask(self, learner: Learner) -> None:
        if trial := learner.propose():
            *placed, move = move_messages(trial.outcome.items())
            request = TryMove.Request(trial=trial.number, placed=placed, move=move)
            self._asked_s = time.monotonic()
            self._requests.append(self._client.call_async(request))
            self._requests[-1].add_done_callback(lambda done: self._take(learner, done.result()))

    def _take(self, learner: Learner, reply: TryMove.Response) -> None:
        trial = learner.propose()
        if trial is None or reply.trial != trial.number:
            return
        if reply.refusal:
            raise StalledError(f"trial {trial.number} was refused: {reply.refusal}")
        if dict(moves_of(reply.placed)) != trial.outcome:
            return
        try:
            learner.tell(reply.trial, reply.reward)
        except ValueError as error:
            raise StalledError(str(error)) from error
        while self._requests:
            self._client.remove_pending_request(self._requests.pop())
        self._ask(learner)
        self._publish_table(learner)
        self._deadline_s = time.monotonic() + self.settings["reply_timeout_s"]
        if learner.finished:
            self._finish(learner)

    def _publish_table(self, learner: Learner) -> None:
        is_due = time.monotonic() - self._table_s > LARGE_TABLE_PERIOD_S
        if is_due or learner.finished or learner.task.state_count <= SMALL_TASK_STATES:
            if (table := learner.policy().table) != self._table:
                self._tables.publish(table_message(table, learner.moves_tried))
            self._table, self._table_s = table, time.monotonic()

    def _finish(self, learner: Learner) -> None:
        self._timer.cancel()
        if not learner.has_plan:
            raise StalledError(f"{learner.moves_tried:,} moves found no plan that earns the reward")
        policy = learner.policy()
        if self.settings["policy"]:
            save_policy(policy, Path(self.settings["policy"]))
        plan = move_messages(policy.plan())
        self._plans.publish(msg.Plan(moves_tried=learner.moves_tried, moves=plan))


def main() -> None:
    """Stays up after learning, so that late subscribers get the table and the plan."""
    try:
        run(LearnerNode)
    except StalledError as error:
        sys.exit(f"Learning stopped: {error}.")


if __name__ == "__main__":
    main()
