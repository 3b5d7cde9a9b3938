"""The store of past experience that every learner of ours samples from."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Replay:
    """Named columns, in the order in which rows were added. Once full, it overwrites the oldest.

    Each keyword gives a column's name, and an example of one entry's shape and type.
    """

    def __init__(self, capacity: int, **examples: ArrayLike) -> None:
        self.capacity, self.added = capacity, 0
        self._columns = {
            name: np.zeros((capacity, *np.shape(example)), np.asarray(example).dtype)
            for name, example in examples.items()
        }

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A column, as far as it is filled. The row that was added n-th is at n % capacity."""
        return self._columns[name][: len(self)]

    def add(self, **entries: ArrayLike) -> None:
        """One row. `amend` can fill in the columns that are left out."""
        self.added += 1
        self.amend(**entries)

    def amend(self, **entries: ArrayLike) -> None:
        """Change the newest row."""
        for name, entry in entries.items():
            self._columns[name][(self.added - 1) % self.capacity] = entry

    def extend(self, count: int, **entries: ArrayLike) -> None:
        """Add `count` rows at once."""
        rows = (self.added + np.arange(count)) % self.capacity
        for name, column in entries.items():
            self._columns[name][rows] = column
        self.added += count

    def state_dict(self) -> dict[str, Any]:
        """For a checkpoint."""
        return {"added": self.added, **{name: self[name] for name in self._columns}}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """From a checkpoint."""
        self.added = state["added"]
        for name in self._columns:
            self[name][:] = state[name][: len(self)]
