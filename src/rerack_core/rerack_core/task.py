"""The sorting task: which dumbbell stands at which block, the legal moves and how they are paid."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rerack_core.props import COLORS

# The block's label for each dumbbell that has left the start area.
Placed = Mapping[str, int]

FULL_REWARD = 100.0


def is_reachable(placed: Placed) -> bool:
    """Legal moves never put two dumbbells at one block."""
    return len(set(placed.values())) == len(placed)


class Move(NamedTuple):
    """One dumbbell taken to one block."""

    color: str
    block: int

    def __str__(self) -> str:
        return f"{self.color} to block {self.block}"

    def is_legal(self, placed: Placed) -> bool:
        """Whether the dumbbell is unmoved and the block is free."""
        return self.color not in placed and self.block not in placed.values()

    def after(self, placed: Placed) -> dict[str, int]:
        """The arrangement that it leads to."""
        return {**placed, self.color: self.block}


@dataclass(frozen=True)
class RewardRules:
    """How the referee pays an episode's last move. A learner may know this, but never the goal."""

    graded: bool = False  # a share for each dumbbell at its goal, in place of all or nothing
    noise: float = 0.0  # standard deviation of the Gaussian noise on the reward


@dataclass(frozen=True)
class Task:
    """Numbers states and actions as the course does, for any number of dumbbells and blocks."""

    colors: tuple[str, ...]
    labels: tuple[int, ...]

    @classmethod
    def of(cls, colors: Iterable[str], labels: Iterable[int]) -> "Task":
        """With the colours and labels in the order that numbers them."""
        return cls(tuple(sorted(colors, key=list(COLORS).index)), tuple(sorted(labels)))

    def __str__(self) -> str:
        return f"{', '.join(self.colors)} on blocks {', '.join(map(str, self.labels))}"

    @property
    def state_count(self) -> int:
        """Includes the states that no legal move reaches, as the course's tables do."""
        return (len(self.labels) + 1) ** len(self.colors)

    @property
    def action_count(self) -> int:
        """One for each dumbbell and block."""
        return len(self.colors) * len(self.labels)

    def state(self, placed: Placed) -> int:
        """A digit for each colour, the first lowest: 0 at the start, else the block's rank."""
        base = len(self.labels) + 1
        return sum(
            (self.labels.index(label) + 1) * base ** self.colors.index(color)
            for color, label in placed.items()
        )

    def placed(self, state: int) -> dict[str, int]:
        """The arrangement that has this number."""
        base = len(self.labels) + 1
        ranks = {color: state // base**i % base for i, color in enumerate(self.colors)}
        return {color: self.labels[rank - 1] for color, rank in ranks.items() if rank}

    def action(self, move: Move) -> int:
        """The move's number."""
        return len(self.labels) * self.colors.index(move.color) + self.labels.index(move.block)

    def move(self, action: int) -> Move:
        """The move that has this number."""
        color, block = divmod(action, len(self.labels))
        return Move(self.colors[color], self.labels[block])

    def legal_moves(self, placed: Placed) -> list[Move]:
        """Each takes a dumbbell from the start area to an empty block."""
        empty = [label for label in self.labels if label not in placed.values()]
        return [
            Move(color, label) for color in self.colors if color not in placed for label in empty
        ]
