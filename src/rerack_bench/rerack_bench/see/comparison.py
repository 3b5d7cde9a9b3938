"""Runs our detector on every frame, and the peers on some of the same."""

import sys
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import cv2

from rerack_bench.see.frames import Frame, render_frames
from rerack_bench.see.peers import PEERS
from rerack_bench.see.scoring import Trial, run_trials, summary
from rerack_core.body import Detector

LEAST_OVERLAP = 0.5  # of our box with the true one; the peers' loose boxes need only touch it
BATCH = 100  # frames in memory. Rendering between single frames would empty the caches.


def compare(
    detector: Detector, families: Sequence[Sequence[Path]], seed: int, frames: int, peer_frames: int
) -> dict[str, Any]:
    """The figures for --json."""
    peers = {name: make() for name, make in PEERS.items()} if peer_frames else {}
    shared = {i * frames // peer_frames for i in range(peer_frames)}
    stream = islice(render_frames(families, seed), frames)
    ours: list[Trial] = []
    theirs: dict[str, list[Trial]] = {name: [] for name in peers}
    while batch := list(islice(stream, BATCH)):
        subset = [frame for i, frame in enumerate(batch, len(ours)) if i in shared]
        ours += _on_one_thread(detector, batch)
        for name, peer in peers.items():
            theirs[name] += run_trials(peer, subset, least_overlap=0)
        print(f"{len(ours)} of {frames} frames", file=sys.stderr)
    on_shared = [ours[i] for i in sorted(shared)]
    return {
        **summary(ours),
        "peers": {name: _against(trials, on_shared) for name, trials in theirs.items()},
    }


def _on_one_thread(detector: Detector, frames: Sequence[Frame]) -> list[Trial]:
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        return run_trials(detector, frames, LEAST_OVERLAP)
    finally:
        cv2.setNumThreads(threads)


def _against(peer: Sequence[Trial], ours: Sequence[Trial]) -> dict[str, Any]:
    theirs, mine = summary(peer), summary(ours)
    return {
        **{key: value for key, value in theirs.items() if "dumbbell" not in key},
        "speedup": theirs["median_ms"] / mine["median_ms"],
        "cpu_speedup": theirs["median_cpu_ms"] / mine["median_cpu_ms"],
    }


def describe(figures: Mapping[str, Any]) -> str:
    """A line for our detector, and one for each peer."""
    lines = [f"rerack: {_line(figures)}"]
    for name, peer in figures["peers"].items():
        ratios = f"{peer['speedup']:.0f} times ours ({peer['cpu_speedup']:.0f} by CPU time)"
        lines.append(f"{name}: {_line(peer)}, {ratios}")
    return "\n".join(lines)


def _line(row: Mapping[str, Any]) -> str:
    kinds = [kind for kind in ("digits", "dumbbells") if kind in row]
    found = ", ".join(f"{row[f'{kind}_found']} of {row[kind]} {kind}" for kind in kinds)
    return (
        f"{row['frames']} frames, {found}, {row['wrong']} wrong, "
        f"median {row['median_ms']:.2f} ms ({row['median_cpu_ms']:.2f} ms of CPU)"
    )
