"""What can be adjusted about learning. It imports little, as the command's --help reads it."""

from dataclasses import dataclass

METHODS = ("replay", "classic")
LIMIT_MOVES = 5_000_000


@dataclass(frozen=True)
class Settings:
    """The defaults of `gamma`, `alpha` and `patience` are the original course project's."""

    method: str = "replay"
    seed: int = 0
    gamma: float = 0.5  # discount for each move
    max_moves: int = LIMIT_MOVES
    confidence: float = 0.999  # replay: stop when the plan is right with this probability
    alpha: float = 1.0  # classic: learning rate
    patience: int = 75  # classic: stop after this many moves without a change
    tolerance: float = 0.0  # classic: a change of this much or less counts as none

    def __post_init__(self) -> None:
        for name, is_valid, wanted in (
            ("method", self.method in METHODS, " or ".join(METHODS)),
            ("gamma", 0.001 <= self.gamma <= 1, "0.001 to 1"),
            ("max_moves", 1 <= self.max_moves <= LIMIT_MOVES, f"1 to {LIMIT_MOVES}"),
            ("confidence", 0.9 <= self.confidence < 1, "0.9 or more, and less than 1"),
            ("alpha", 0 < self.alpha <= 1, "more than 0, and at most 1"),
            ("patience", self.patience >= 1, "1 or more"),
            ("tolerance", 0 <= self.tolerance <= 100, "0 to 100"),
        ):
            if not is_valid:
                raise ValueError(f"{name} cannot be {getattr(self, name)}. Give {wanted}")
