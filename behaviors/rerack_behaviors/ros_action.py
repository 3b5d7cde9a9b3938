"""Serves the whole mission as an action."""

from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from rclpy.node import Node
from rclpy.task import Future

from rerack_behaviors.control import MissionControl
from rerack_core.mission import Progress
from rerack_interfaces.action import RunMission
from rerack_ros import topics


class MissionServer:
    """Call `update` often, and `report` with the mission's progress."""

    def __init__(self, node: Node, control: MissionControl) -> None:
        self._node, self._control = node, control
        self._handle: ServerGoalHandle | None = None
        self._result = Future()
        self._activity = ""
        self._server = ActionServer(
            node,
            RunMission,
            topics.RUN_MISSION,
            self._execute,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )

    @property
    def is_idle(self) -> bool:
        """Whether no goal is running."""
        return self._handle is None

    def update(self) -> None:
        """Stop the mission if its client has cancelled."""
        if self._handle and self._handle.is_cancel_requested:
            self._control.stop("cancelled by its client")

    def abandon(self, reason: str) -> None:
        """End the running goal as a failure."""
        self._finish(RunMission.Result(failure=reason))

    def report(self, progress: Progress) -> None:
        """Send feedback, or the result."""
        if progress.finished:
            self._finish(
                RunMission.Result(
                    success=progress.succeeded,
                    failure=progress.failure,
                    robot_time_s=float(progress.robot_time_s),
                    recoveries=progress.recoveries,
                )
            )
        elif self._handle:
            running = (leaf for leaf in progress.leaves if leaf.status == "RUNNING")
            row = next(running, progress.rows[0])
            if (activity := f"{row.name}: {row.feedback}") != self._activity:
                self._activity = activity
                self._handle.publish_feedback(RunMission.Feedback(activity=activity))

    def _finish(self, result: Any) -> None:
        if self._handle and not self._result.done():
            self._result.set_result(result)

    async def _execute(self, handle: ServerGoalHandle) -> Any:
        if refusal := "another goal is running" if self._handle else self._control.start():
            handle.abort()
            return RunMission.Result(failure=refusal)
        self._handle, self._activity = handle, ""
        self._result = Future(executor=self._node.executor)
        # The executor looks at a waiting coroutine only when something wakes it.
        self._result.add_done_callback(lambda _: None)
        result = await self._result
        self._handle = None
        if result.success:
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return result
