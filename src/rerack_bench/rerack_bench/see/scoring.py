"""Runs a detector over frames, and counts and times what it does."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from rerack_bench.see.frames import Frame
from rerack_bench.see.truth import Sight
from rerack_core.body import Detection, Detector
from rerack_skills.vision.boxes import gaps, overlap


@dataclass(frozen=True)
class Trial:
    """One detector on one frame."""

    found: list[Sight]
    missed: list[Sight]
    wrong: list[Detection]
    wall_ms: float
    cpu_ms: float


def run_trials(
    detector: Detector,
    frames: Sequence[Frame],
    least_overlap: float,
) -> list[Trial]:
    """A detection counts if it overlaps the true box by `least_overlap`."""
    trials = []
    for frame in frames:
        wall, cpu = time.perf_counter(), time.process_time()
        detections = detector(frame.image)
        times_ms = 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)
        trials.append(Trial(*judge(detections, frame.sights, least_overlap), *times_ms))
    return trials


def judge(
    detections: Sequence[Detection], sights: Sequence[Sight], least_overlap: float
) -> tuple[list[Sight], list[Sight], list[Detection]]:
    """Readable sights found and missed, and wrong detections. A second one of a thing is wrong."""
    unclaimed, found, wrong = list(sights), [], []
    for detection in detections:
        fits = {
            sight: overlap(sight.box, detection.box)
            for sight in unclaimed
            if sight.label == detection.label and max(gaps(sight.box, detection.box)) < 0
        }
        if not fits:
            wrong.append(detection)
            continue
        sight = max(fits, key=fits.__getitem__)
        unclaimed.remove(sight)
        if sight.readable and fits[sight] >= least_overlap:
            found.append(sight)
    return found, [sight for sight in sights if sight.readable and sight not in found], wrong


def summary(trials: Sequence[Trial]) -> dict[str, Any]:
    """The counts, and the median times."""
    found = [sight.is_mark for trial in trials for sight in trial.found]
    readable = found + [sight.is_mark for trial in trials for sight in trial.missed]
    return {
        "frames": len(trials),
        "digits": readable.count(True),
        "digits_found": found.count(True),
        "dumbbells": readable.count(False),
        "dumbbells_found": found.count(False),
        "wrong": sum(len(trial.wrong) for trial in trials),
        "median_ms": median(trial.wall_ms for trial in trials),
        "median_cpu_ms": median(trial.cpu_ms for trial in trials),
    }
