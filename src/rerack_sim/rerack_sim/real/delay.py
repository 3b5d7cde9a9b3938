"""Holds messages back."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")


class Delay(Generic[T]):
    """Values arrive in the order in which they were sent."""

    def __init__(self, first: T) -> None:
        self._latest = first
        self._under_way: deque[tuple[float, T]] = deque()

    def send(self, arrival_s: float, value: T) -> None:
        """It arrives then, or behind a later one that was sent before it."""
        self._under_way.append((arrival_s, value))

    def latest(self, time_s: float) -> T:
        """The last to have arrived by then."""
        while self._under_way and self._under_way[0][0] <= time_s + 1e-6:
            _, self._latest = self._under_way.popleft()
        return self._latest
