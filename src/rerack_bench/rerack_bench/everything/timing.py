"""Times each way in a process of its own, which gives it a peak memory of its own."""

import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from rerack_bench.everything.feature import BASELINE, Call, Command, Given, feature_named
from rerack_bench.sweeps.pool import processes
from rerack_core.errors import MissingPartError

MOST_RUNS = 5
ENOUGH_S = 1.5  # of runs, after which no more is started
DEADLINE_S = 1800


class Sample(NamedTuple):
    """One timed run."""

    seconds: float
    peak_mb: float | None


@dataclass
class Timing:
    """One feature's results."""

    feature: str
    unit: str
    sizes: list[int]
    baseline: str
    # By interface, and BASELINE, with an entry for each size.
    seconds: dict[str, list[float]] = field(default_factory=dict)
    peak_mb: dict[str, list[float | None]] = field(default_factory=dict)
    not_run: dict[str, str] = field(default_factory=dict)  # and what is missing
    failed: dict[str, str] = field(default_factory=dict)


def time_feature(name: str, interfaces: Sequence[str], seed: int, hand: Path | None) -> Timing:
    """Time it through these interfaces, and beside its baseline."""
    with tempfile.TemporaryDirectory(prefix="rerack-") as scratch:
        timing, inputs, ways = _apart(_prepare, name, seed, Path(scratch), hand and hand.absolute())
        for way in (way for way in ways if way in (*interfaces, BASELINE)):
            print(f"Timing {name}: {way}", file=sys.stderr)
            try:
                if commands := ways[way]:
                    _run_command(commands[0], inputs[0].folder)  # compiles, on a first use
                    samples = {way: list(map(_time_command, commands, inputs))}
                else:
                    samples = _apart(_time_calls, name, way, inputs)
            except MissingPartError as error:
                timing.not_run[way] = str(error)
                continue
            except Exception as error:  # whatever it is, it must not cost the other timings
                timing.failed[way] = repr(error)
                continue
            for key, each in samples.items():
                timing.seconds[key] = [sample.seconds for sample in each]
                timing.peak_mb[key] = [sample.peak_mb for sample in each]
    return timing


def _apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with processes(1) as pool:
        return pool.submit(function, *arguments).result(DEADLINE_S)


def _prepare(
    name: str, seed: int, scratch: Path, hand: Path | None
) -> tuple[Timing, list[Given], dict[str, list[list[str]]]]:
    """The last gives each way's command for each input, and none for a call."""
    feature = feature_named(name)
    inputs = [Given(size, seed, scratch / str(size), hand) for size in feature.sizes]
    for given in inputs:
        given.folder.mkdir()
        feature.prepare(given)
    ways = {
        key: [
            [sys.executable, *way.program, *map(str, way.words(given))]
            for given in inputs
            if isinstance(way, Command)
        ]
        for key, way in feature.ways.items()
    }
    return Timing(name, feature.unit, feature.sizes, feature.baseline), inputs, ways


def _time_command(command: list[str], given: Given) -> Sample:
    return _quickest(partial(_run_command, command, given.folder))


def _run_command(command: list[str], folder: Path) -> Sample:
    with tempfile.TemporaryFile("w+") as log:
        started_s = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=log) as child:
            (deadline := threading.Timer(DEADLINE_S, child.kill)).start()
            try:
                _, status, usage = os.wait4(child.pid, 0)
            finally:
                deadline.cancel()
        seconds = time.perf_counter() - started_s
        if code := os.waitstatus_to_exitcode(status):
            log.seek(0)
            said = log.read().strip().rpartition("\n")[2].removeprefix("rerack: ")
            raise MissingPartError(said) if code == 2 else RuntimeError(said)
    return Sample(seconds, usage.ru_maxrss / 1024)


def _time_calls(name: str, way: str, inputs: list[Given]) -> dict[str, list[Sample]]:
    feature = feature_named(name)
    call, results = feature.ways[way], {}
    assert not isinstance(call, Command)

    def run(call: Call, given: Given) -> Sample:
        with ExitStack() as stack:
            work, started_s = call(given, stack), time.perf_counter()
            results[given] = work()
            seconds = time.perf_counter() - started_s
        whose = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
        return Sample(seconds, max(resource.getrusage(who).ru_maxrss for who in whose) / 1024)

    run(call, inputs[0])  # imports, and loads compiled code
    samples = {way: [_quickest(partial(run, call, given)) for given in inputs]}
    if way == "python" and BASELINE not in feature.ways:
        samples[BASELINE] = [Sample(float(str(results[given])), None) for given in inputs]
    return samples


def _quickest(run: Callable[[], Sample]) -> Sample:
    samples = [run()]
    while len(samples) < MOST_RUNS and sum(sample.seconds for sample in samples) < ENOUGH_S:
        samples.append(run())
    return min(samples, key=lambda sample: sample.seconds)
