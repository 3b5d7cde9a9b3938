"""The sorting task: which dumbbell stands at which block, and the legal moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rerack_core.props import COLORS

# The block's label for each dumbbell that has left the start area.
Placed = Mapping[str, int]


class Move(NamedTuple):
    color: str
    block: int

    def __str__(self) -> str:
        return f"{self.color} to block {self.block}"


@dataclass(frozen=True)
class Task:
    """Numbers states and actions as the course does, for any number of dumbbells and blocks."""

    colors: tuple[str, ...]
    labels: tuple[int, ...]

    @classmethod
    def of(cls, colors: Iterable[str], labels: Iterable[int]) -> "Task":
        return cls(tuple(sorted(colors, key=list(COLORS).index)), tuple(sorted(labels)))

    def state(self, placed: Placed) -> int:
        """A digit for each colour, the first lowest: 0 at the start, else the block's rank."""
        base = len(self.labels) + 1
        return sum(
            (self.labels.index(label) + 1) * base ** self.colors.index(color)
            for color, label in placed.items()
        )

    def action(self, move: Move) -> int:
        return len(self.labels) * self.colors.index(move.color) + self.labels.index(move.block)

    def legal_moves(self, placed: Placed) -> list[Move]:
        """Each takes a dumbbell from the start area to an empty block."""
        empty = [label for label in self.labels if label not in placed.values()]
        return [
            Move(color, label) for color in self.colors if color not in placed for label in empty
        ]
