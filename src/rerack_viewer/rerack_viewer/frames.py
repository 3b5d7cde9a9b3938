"""Makes the messages to one page. Each holds only what that page does not have yet."""

import functools
import json
import math
from collections.abc import Callable
from typing import Any

from rerack_core.evidence import QValues, Snapshot, Surroundings
from rerack_core.mission import NO_DECISION, Decision, Progress, Verdict
from rerack_viewer import panels
from rerack_viewer.diagram import draw_svg, shape_of
from rerack_viewer.history import Entry, History

PANELS: dict[str, tuple[Any, Callable[[Any, float], panels.Data]]] = {
    "tree": (Progress, panels.tree_panel),
    "verdict": (Verdict, panels.verdict_panel),
    "camera": (Snapshot, panels.camera_panel),
    "map": (Surroundings, panels.map_panel),
}

_dumps = functools.partial(json.dumps, separators=(",", ":"), allow_nan=False)


class Frames:
    """Makes what a page is sent for a moment of the history."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._sent: dict[str, object] = {}
        self._steps_sent = self._trail_sent = 0

    def next(self, at_s: float | None, folded: frozenset[int], about: panels.Data) -> str:
        """A JSON object for the time `at_s`, or for the latest. `about` goes in as it is."""
        history, time_s = self._history, math.inf if at_s is None else at_s
        span = [history.start_s, history.end_s] if history.start_s <= history.end_s else None
        about = {**about, "span": span, "zero_s": history.zero_s, "phase": history.phase}
        parts = {name: _dumps(value) for name, value in {**about, "at_s": at_s}.items()}

        def offer(name: str, key: object, make: Callable[[], str]) -> None:
            if name not in self._sent or self._sent[name] != key:
                self._sent[name], parts[name] = key, make()

        for name, (kind, panel) in PANELS.items():
            entry = history.at(kind, time_s)
            offer(name, entry, functools.partial(_panel, panel, entry))
        tree, table = history.at(Progress, time_s), history.at(QValues, time_s)
        progress: Any = tree.load() if tree else None
        decision = progress.decision if progress else NO_DECISION
        offer("values", (table, decision), lambda: _values(table, decision))
        if progress:
            shape = shape_of(progress.rows)
            offer("diagram", (shape, folded), lambda: _dumps(draw_svg(shape, folded, live=True)))
        offer("steps", history.steps.version, self._new_steps)
        offer("trail", len(history.trail), self._new_trail)
        return "{" + ",".join(f'"{name}":{part}' for name, part in parts.items()) + "}"

    def _new_steps(self) -> str:
        steps, first = self._history.steps.items, max(0, self._steps_sent - 1)
        self._steps_sent = len(steps)
        return _dumps({"from": first, "items": [vars(step) for step in steps[first:]]})

    def _new_trail(self) -> str:
        first, self._trail_sent = self._trail_sent, len(self._history.trail)
        return _dumps({"from": first, "items": self._history.trail[first:]})


# Pages that follow a mission all want the same few, so each is made once.
@functools.lru_cache(maxsize=32)
def _panel(panel: Callable[[Any, float], panels.Data], entry: Entry | None) -> str:
    return _or_error(lambda: panel(entry.load(), entry.time_s) if entry else None)


@functools.lru_cache(maxsize=8)
def _values(entry: Any, decision: Decision) -> str:
    return _or_error(lambda: panels.values_panel(entry.load(), decision) if entry else None)


def _or_error(make: Callable[[], panels.Data | None]) -> str:
    try:
        return _dumps(make())
    except Exception as error:  # one bad message, from a file or the graph, costs only its panel
        return _dumps({"error": f"This could not be read: {error}"})
