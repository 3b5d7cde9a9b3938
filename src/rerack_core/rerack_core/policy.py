"""A learned Q table, and the moves that it prefers."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from rerack_core.errors import InputError
from rerack_core.files import replacing
from rerack_core.formats import Format
from rerack_core.task import Move, Placed, Task

POLICY = Format("rerack-policy", 1, "a policy", allow_nan=False)
LIMIT_BYTES = 16_000_000

# Values by state and then by action, in the task's numbering. What is left out is 0.
QTable = Mapping[int, Mapping[int, float]]


@dataclass(frozen=True)
class Policy:
    """A Q table, with the task that numbers its states and actions."""

    task: Task
    table: QTable

    def values(self, placed: Placed) -> dict[Move, float]:
        """The value of each legal move, in action order."""
        row = self.table.get(self.task.state(placed), {})
        return {
            move: row.get(self.task.action(move), 0.0) for move in self.task.legal_moves(placed)
        }

    def best_moves(self, placed: Placed) -> list[Move]:
        """Every legal move of the best value, in action order. None when all are placed."""
        values = self.values(placed)
        best = max(values.values(), default=0.0)
        return [move for move, value in values.items() if value == best]

    def plan(self) -> list[Move]:
        """The moves from the start, taking the first of equally good ones."""
        placed: dict[str, int] = {}
        while moves := self.best_moves(placed):
            placed = moves[0].after(placed)
        return [Move(*item) for item in placed.items()]

    def strays(self, goal: Placed) -> Iterator[tuple[Placed, Move]]:
        """Each best move that leaves the way to `goal`, with its state, the earliest first.

        There is none if the policy ends at `goal` however its ties are broken.
        """
        states = [0]
        for state in states:
            placed = self.task.placed(state)
            for move in self.best_moves(placed):
                if goal[move.color] != move.block:
                    yield placed, move
                elif (following := self.task.state(move.after(placed))) not in states:
                    states.append(following)


def save_policy(policy: Policy, path: Path) -> None:
    """Atomically, as JSON. Raises InputError."""
    rows = {
        state: {action: value for action, value in sorted(row.items()) if value}
        for state, row in sorted(policy.table.items())
    }
    text = POLICY.text(**asdict(policy.task), q={state: row for state, row in rows.items() if row})
    if len(text) > LIMIT_BYTES:
        raise InputError(
            f"{path}: the table would pass a policy's limit of {LIMIT_BYTES:,} bytes. Learn with "
            "the default method, whose tables stay small."
        )
    with replacing(Path(path), POLICY.kind) as scratch:
        scratch.write_text(text)
