"""Carries pause, resume and stop from a viewer's thread to the one that runs the mission."""

import queue
from collections.abc import Iterator
from concurrent.futures import Future

ORDERS = ("pause", "resume", "stop")


class Orders:
    """An answer is the reason for a refusal, or nothing. A cancelled order is never carried out."""

    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[tuple[str, Future[str]]] = queue.SimpleQueue()

    def give(self, order: str) -> Future[str]:
        """Ask for one of ORDERS. Any thread may."""
        answer: Future[str] = Future()
        self._waiting.put((order, answer))
        return answer

    def take(self) -> Iterator[tuple[str, Future[str]]]:
        """Never blocks. The caller sets each answer."""
        while not self._waiting.empty():
            order, answer = self._waiting.get()
            if answer.set_running_or_notify_cancel():
                yield order, answer
