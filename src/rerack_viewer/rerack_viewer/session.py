"""The Watcher of a live mission: puts its events on one clock, for the page and the recorder."""

import math
import time
from typing import Protocol

from rerack_core.evidence import QValues
from rerack_core.mission import Event, Progress, Verdict
from rerack_core.orders import Orders
from rerack_viewer.steps import EPISODE_S

RESTART_S = 1.0  # a stamp this much older than the last of its kind comes from a new clock


class Sink(Protocol):
    """Takes a session's events, each with its time on the timeline."""

    def add(self, time_s: float, event: Event) -> None: ...

    def warn(self, notice: str) -> None: ...


class Session:
    """Its clock starts at the time of day and runs with the robot's, even across a restart."""

    def __init__(self) -> None:
        self.orders = Orders()
        self.sinks: list[Sink] = []
        self._now_s = time.time()
        self._offset_s: float | None = None  # from the robot's clock to this one
        self._stamps_s: dict[type, float] = {}
        self._times_s: dict[type, float] = {}
        self._news: dict[type, object] = {}
        self._notice = ""

    def tell(self, event: Event, stamp_s: float | None = None) -> None:
        kind = type(event)
        time_s = self._now_s if stamp_s is None else self._place(kind, stamp_s)
        if self._is_repeated(event):
            return
        time_s = self._times_s[kind] = max(time_s, self._times_s.get(kind, -math.inf))
        self._now_s = max(self._now_s, time_s)
        if isinstance(event, QValues) and event.moves_tried:
            self._now_s, self._offset_s = self._now_s + EPISODE_S, None
        for sink in self.sinks:
            sink.add(time_s, event)

    def warn(self, notice: str) -> None:
        if notice != self._notice:
            self._notice = notice
            for sink in self.sinks:
                sink.warn(notice)

    def _place(self, kind: type, stamp_s: float) -> float:
        if self._offset_s is None or stamp_s < self._stamps_s.get(kind, -math.inf) - RESTART_S:
            self._offset_s, self._stamps_s = self._now_s - stamp_s, {}
        self._stamps_s[kind] = stamp_s
        return stamp_s + self._offset_s

    def _is_repeated(self, event: Event) -> bool:
        if isinstance(event, Progress):
            news = event.news
        elif isinstance(event, Verdict):
            news = event.success, event.reason, event.collisions
        else:
            return False
        is_repeated = self._news.get(type(event)) == news
        self._news[type(event)] = news
        return is_repeated
