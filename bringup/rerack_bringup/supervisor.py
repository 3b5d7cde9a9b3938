"""Follows a running graph to the referee's verdict, or to the cause of its failure."""

import signal
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from rerack_bringup.processes import Processes
from rerack_core.errors import MissingPartError
from rerack_core.mission import Progress, TreeRow, Verdict

START_TIMEOUT_S = 120.0  # longer than the tree's own wait, which can name what is missing
SILENCE_TIMEOUT_S = 30.0
MISSION_TIMEOUT_S = 1800.0  # of robot time; the others are wall time
# Long enough for the referee to see that a dumbbell just released is free.
SETTLING_S = 0.5

OPENGL_FAILURES = ("Rendering will not be possible", "Unable to create the rendering window")
NO_OPENGL = (
    "Gazebo's camera and lidar need OpenGL 3.3, and it could not be started. On Debian or Ubuntu, "
    "run 'sudo apt install libegl1 libgl1 libgl1-mesa-dri'."
)


class Observer(Protocol):
    """See rerack_ros.observer."""

    progress: Progress | None
    verdict: Verdict | None
    progress_s: float
    verdict_s: float

    def listen(self, timeout_s: float) -> None: ...

    def request_start(self) -> None: ...


class GraphError(Exception):
    """The graph cannot finish the mission. The message names the process."""


def supervise(observer: Observer, processes: Processes) -> tuple[Verdict, Progress]:
    """Raises MissingPartError if a process finds that something is not installed."""
    fault = ""
    try:
        _follow(observer, processes)
    except GraphError as error:
        if any(failure in processes.output("gazebo") for failure in OPENGL_FAILURES):
            raise MissingPartError(NO_OPENGL) from error
        fault = str(error)
    verdict = observer.verdict or Verdict(False, "", 0, {})
    progress = observer.progress or Progress(0.0, (TreeRow(0, "Mission", "INVALID", ""),), 0, "")
    if fault:
        verdict = replace(verdict, success=False, reason=fault)
    return verdict, progress


def _follow(observer: Observer, processes: Processes) -> None:
    def wait_for(event: Callable[[], object], timeout_s: float, problem: str) -> None:
        deadline = time.monotonic() + timeout_s
        while not event():
            _check_alive(processes)
            if time.monotonic() > deadline:
                raise GraphError(f"{problem} for {timeout_s:g} s")
            observer.listen(0.1)

    def started() -> Progress | None:
        observer.request_start()
        return observer.progress

    def advanced() -> bool:
        return observer.progress is not progress

    # The robot must not move before the referee is watching.
    wait_for(lambda: observer.verdict, START_TIMEOUT_S, "the referee had no poses from Gazebo")
    wait_for(started, START_TIMEOUT_S, "the tree did not start")
    while (progress := observer.progress) and not progress.finished:
        if progress.robot_time_s > MISSION_TIMEOUT_S:
            raise GraphError(f"the tree had not finished after {MISSION_TIMEOUT_S:g} s")
        try:
            wait_for(advanced, SILENCE_TIMEOUT_S, "the tree was silent")
        except GraphError as error:
            if processes.ended() or observer.verdict_s > observer.progress_s + 2:
                raise
            raise GraphError(f"Gazebo's clock stood still for {SILENCE_TIMEOUT_S:g} s") from error
    end_s = observer.progress_s + SETTLING_S
    wait_for(lambda: observer.verdict_s >= end_s, SILENCE_TIMEOUT_S, "the referee was silent")


def _check_alive(processes: Processes) -> None:
    for name, status in processes.ended().items():
        if status < 0:
            raise GraphError(f"the {name} process died: {signal.strsignal(-status)}")
        last_words = processes.output(name).strip().rpartition("\n")[2]
        if status == 2:
            raise MissingPartError(last_words)
        detail = f": {last_words}" if status else ""
        raise GraphError(f"the {name} process ended with status {status}{detail}")
