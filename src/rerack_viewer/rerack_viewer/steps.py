"""Turns the tree's changes into the steps of a timeline."""

from dataclasses import dataclass

from rerack_core.evidence import QValues
from rerack_core.mission import Progress
from rerack_core.task import Move

EPISODE_S = 1.0  # a phantom's episode takes no time, so the timeline lends it this much
PAUSE_ROW = 0
NO_ROW = -1


@dataclass
class Step:
    """One run of a skill, one pause or one episode of learning."""

    kind: str  # skill, pause or learning
    row: int  # in the tree
    name: str
    start_s: float
    end_s: float | None = None
    status: str = "RUNNING"  # INVALID if it was interrupted
    message: str = ""
    move: Move | None = None
    is_recovery: bool = False


class Steps:
    """Only the last of `items` ever changes, and `version` then does too.

    A recovery lasts from a skill's failure until that skill succeeds, or the policy turns to
    another move.
    """

    def __init__(self) -> None:
        self.items: list[Step] = []
        self.version = 0
        self._failed: Step | None = None

    def follow(self, time_s: float, progress: Progress) -> None:
        rows = progress.rows
        running = (
            number
            for number, row in enumerate(rows)
            if (row.kind, row.status) == ("skill", "RUNNING")
        )
        active = PAUSE_ROW if progress.phase == "paused" else next(running, None)
        if step := self._open():
            if step.row == active and progress.phase != "over":
                return
            self._close(step, time_s, progress)
        if progress.phase in ("unstarted", "over"):
            self._failed = None
        elif active == PAUSE_ROW:
            self._add(Step("pause", PAUSE_ROW, "Paused", time_s))
        elif active is not None:
            move = progress.decision.move if progress.decision.move.color else None
            if self._failed and self._failed.move != move:
                self._failed = None
            name, is_recovery = rows[active].name, self._failed is not None
            self._add(Step("skill", active, name, time_s, move=move, is_recovery=is_recovery))

    def learn(self, time_s: float, table: QValues) -> None:
        if table.moves_tried and not self._open():
            name, end_s = f"{table.moves_tried:,} moves", time_s + EPISODE_S
            tried = ", ".join(map(str, table.episode))
            message = f"{tried}: reward {table.reward:.0f}" if tried else ""
            self._add(Step("learning", NO_ROW, name, time_s, end_s, "SUCCESS", message))

    def _open(self) -> Step | None:
        return self.items[-1] if self.items and self.items[-1].end_s is None else None

    def _add(self, step: Step) -> None:
        self.items.append(step)
        self.version += 1

    def _close(self, step: Step, time_s: float, progress: Progress) -> None:
        step.end_s, step.status = time_s, "INVALID"
        self.version += 1
        if step.kind != "skill" or step.row >= len(progress.rows):
            return
        row = progress.rows[step.row]
        if row.status in ("SUCCESS", "FAILURE"):
            step.status, step.message = row.status, row.feedback
        if step.status == "FAILURE":
            self._failed = self._failed or step
        elif step.status == "SUCCESS" and self._failed and self._failed.row == step.row:
            self._failed = None
