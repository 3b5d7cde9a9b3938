"""Starts, pauses, resumes and stops missions. Each order returns why it was refused, or nothing."""

import enum
import time
from collections.abc import Callable
from dataclasses import replace

from rerack_behaviors.mission import Mission
from rerack_core.mission import Progress


class Phase(enum.Enum):
    """Each value completes the sentence 'the mission ...'."""

    UNSTARTED = "has not been started"
    WAITING = "is waiting for the robot"
    RUNNING = "is running"
    PAUSED = "is paused"
    OVER = "is over"


class MissionControl:
    """`report` gets the progress of each tick, and a finished one exactly once for each start.

    `latest` is the mission as it stands, in any phase.
    """

    def __init__(
        self, make_mission: Callable[[], Mission], report: Callable[[Progress], None]
    ) -> None:
        self._make_mission, self._report = make_mission, report
        self.mission = make_mission()
        self.phase = Phase.UNSTARTED
        self.waiting_since_s = 0.0  # on the monotonic clock
        self._has_run = False
        self._note(self.mission.progress())

    def start(self) -> str:
        """After an end, a new tree sets out from what the robot then observes."""
        if self.phase not in (Phase.UNSTARTED, Phase.OVER):
            return self._refusal()
        if self.phase is Phase.OVER:
            self.mission.close()
            self.mission, self._has_run = self._make_mission(), False
        return self._wait()

    def go(self) -> None:
        """For when the robot is ready."""
        self.phase, self._has_run = Phase.RUNNING, True

    def tick(self, tick: Callable[[Mission], Progress] = Mission.tick) -> None:
        """Tick a running mission, and report on a paused one."""
        if self.phase is Phase.RUNNING:
            progress = tick(self.mission)
            self.phase = Phase.OVER if progress.finished else Phase.RUNNING
            self._report(self._note(progress))
        elif self.phase is Phase.PAUSED and self._has_run:
            self._report(self._note(self._with_root("INVALID", "paused")))

    def pause(self) -> str:
        """Cancel the running skill, and wait."""
        if self.phase not in (Phase.WAITING, Phase.RUNNING):
            return self._refusal()
        self.mission.halt()
        self.phase = Phase.PAUSED
        self._note(self._with_root("INVALID", "paused"))
        return ""

    def resume(self) -> str:
        """Carry on, once the robot is ready."""
        return self._wait() if self.phase is Phase.PAUSED else self._refusal()

    def stop(self, reason: str = "stopped on request") -> str:
        """End the mission as a failure."""
        if self.phase in (Phase.UNSTARTED, Phase.OVER):
            return self._refusal()
        self.mission.halt()
        self.phase = Phase.OVER
        self._report(self._note(replace(self._with_root("FAILURE", reason), failure=reason)))
        return ""

    def _wait(self) -> str:
        self.phase, self.waiting_since_s = Phase.WAITING, time.monotonic()
        self._note(self.mission.progress())
        return ""

    def _note(self, progress: Progress) -> Progress:
        self.latest = replace(progress, phase=self.phase.name.lower())
        return self.latest

    def _refusal(self) -> str:
        return f"the mission {self.phase.value}"

    def _with_root(self, status: str, feedback: str) -> Progress:
        progress = self.mission.progress()
        root, *others = progress.rows
        return replace(progress, rows=(replace(root, status=status, feedback=feedback), *others))
