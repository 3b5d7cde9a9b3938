"""Times packing apart from the compiling that its first use needs."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numba.core import event


class Stopwatch(event.Listener):
    """Adds up the wall and CPU time spent within `running`."""

    def __init__(self) -> None:
        self._times_s = np.zeros(2)
        self._depth = 0

    @property
    def wall_s(self) -> float:
        return float(self._times_s[0])

    @property
    def cpu_s(self) -> float:
        return float(self._times_s[1])

    @contextmanager
    def running(self) -> Iterator[None]:
        """It stands still while Numba compiles, or loads what it compiled before."""
        with event.install_listener("numba:compiler_lock", self):
            self._times_s -= _now_s()
            yield
            self._times_s += _now_s()

    def on_start(self, _: Any) -> None:
        if not self._depth:
            self._times_s += _now_s()
        self._depth += 1

    def on_end(self, _: Any) -> None:
        self._depth -= 1
        if not self._depth:
            self._times_s -= _now_s()


class _Notice(event.Listener):
    given = False

    def on_start(self, _: Any) -> None:
        if not self.given:
            self.given = True
            print(
                "Compiling the planner. Numba keeps the result, if it can write.", file=sys.stderr
            )

    def on_end(self, _: Any) -> None:
        pass


def announcing_compilation() -> Any:
    """A context in which a first run says why it is slow."""
    return event.install_listener("numba:compile", _Notice())


def _now_s() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()
