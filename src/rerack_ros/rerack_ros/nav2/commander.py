"""nav2_simple_commander in a thread, because its calls block and spin an executor of their own."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from geometry_msgs.msg import PoseStamped
from nav2_simple_commander.robot_navigator import BasicNavigator, TaskResult
from rclpy.parameter import Parameter

from rerack_ros.messages.markers import pose_message
from rerack_ros.nav2.travel import Trip
from rerack_ros.nodes import create_wall_timer
from rerack_ros.topics import ODOM_FRAME

ANSWER_TIMEOUT_S = 15.0  # wall time
LOOK_EVERY_S = 1.0

T = TypeVar("T")


class Commander:
    """Keeps Nav2 on the latest trip. It spins rclpy's global executor, so make only one."""

    def __init__(self) -> None:
        self._navigator = BasicNavigator("commander")
        # Its goals carry no stamp, and each tick of the clock would wake it.
        self._navigator.set_parameters([Parameter("use_sim_time", value=False)])
        self._wanted: Trip | None = None
        self._running: Trip | None = None
        self._changed = threading.Event()
        self._closing = False
        self._deadline = math.inf
        create_wall_timer(self._navigator, LOOK_EVERY_S, self._enforce_deadline)
        self._thread = threading.Thread(target=self._work, name="commander", daemon=True)
        self._thread.start()

    def pursue(self, trip: Trip | None) -> None:
        self._wanted = trip
        self._changed.set()

    def close(self) -> None:
        """Cancels the goal. `is_closed` says when that is done."""
        self._closing = True
        self.pursue(None)

    @property
    def is_closed(self) -> bool:
        return not self._thread.is_alive()

    def _work(self) -> None:
        while self._running or not self._closing:
            if self._running is None:
                self._changed.wait(LOOK_EVERY_S)
            if self._changed.is_set():
                self._changed.clear()
                self._take_up(self._wanted)
            elif self._running:
                self._follow(self._running)

    def _take_up(self, trip: Trip | None) -> None:
        if trip is None:
            if self._running:
                with suppress(TimeoutError):  # its commands reach the base only through a trip
                    self._in_time(self._cancel)
            self._running = None
        elif trip is not self._running:
            try:
                self._send(trip)
            except TimeoutError:
                trip.fault = f"did not answer on /navigate_to_pose for {ANSWER_TIMEOUT_S:g} s"

    def _send(self, trip: Trip) -> None:
        # With no stamp, Nav2 takes the latest transform from odom to its map.
        goal = PoseStamped(pose=pose_message(trip.goal))
        goal.header.frame_id = ODOM_FRAME
        self._running = None
        if not self._navigator.nav_to_pose_client.server_is_ready():
            trip.fault = "is not serving /navigate_to_pose"
        elif self._in_time(lambda: self._navigator.goToPose(goal)):
            trip.accepted, self._running = True, trip
        else:
            trip.fault = "rejected the goal, as it does until it is active"

    def _follow(self, trip: Trip) -> None:
        # Until the task is complete, getResult describes the one before.
        if self._navigator.isTaskComplete():
            trip.arrived = self._navigator.getResult() == TaskResult.SUCCEEDED
            self._running = None
        elif not self._navigator.nav_to_pose_client.server_is_ready():
            trip.fault, self._running = "has stopped serving /navigate_to_pose", None

    def _cancel(self) -> None:
        self._navigator.cancelTask()
        # A goal sent before this one has ended would be cancelled with it.
        while not (self._closing or self._navigator.isTaskComplete()):
            pass

    def _in_time(self, call: Callable[[], T]) -> T:
        """The commander's waits have no limit, but they run its timers, and a timer can raise."""
        self._deadline = time.monotonic() + ANSWER_TIMEOUT_S
        try:
            return call()
        finally:
            self._deadline = math.inf

    def _enforce_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise TimeoutError
