"""A real-time mission on the embedded body, with no page open, with one and with ten."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from rerack_behaviors.mission import outline
from rerack_bench.view.pages import delays_ms, new_page, open_tree, sightings
from rerack_bringup.embedded import run_embedded
from rerack_core.mission import Event, Progress, Spectators
from rerack_core.policy import Policy
from rerack_core.scenario import Scenario
from rerack_viewer.address import Address
from rerack_viewer.live import watching

CROWD = 10


@dataclass
class Stopwatch:
    """A Sink that notes when each change of the tree happened."""

    changes: list[tuple[float, float]] = field(default_factory=list)

    def add(self, time_s: float, event: Event) -> None:
        if isinstance(event, Progress) and event.phase != "unstarted":
            self.changes.append((time_s, time.time()))

    def warn(self, notice: str) -> None:
        """There are none on this body."""


def measure(
    browser: Any, scenario: Scenario, policy: Policy, seed: int, seconds: int
) -> dict[str, float]:
    """The pages' delays, and what watching costs the mission."""

    def run(page_count: int) -> tuple[float, list[float], list[float]]:
        """Gives the wall time for a second of the robot's, the pages' delays and their openings."""
        ticks: list[tuple[float, float]] = []
        stopwatch, pages = Stopwatch(), [new_page(browser) for _ in range(page_count)]
        with watching("benchmark", Address(port=0)) as live, ThreadPoolExecutor(1) as robot:
            assert live.server
            live.session.sinks.insert(0, stopwatch)
            live.session.tell(outline())
            openings = [open_tree(page, live.server.url) for page in pages]

            def on_tick(progress: Progress) -> None:
                ticks.append((progress.robot_time_s, time.perf_counter()))
                if progress.robot_time_s >= seconds:
                    live.session.orders.give("stop")

            spectators = Spectators(on_tick, watcher=live.session, speed=1.0)
            robot.submit(run_embedded, scenario, policy, seed=seed, spectators=spectators).result()
            delays = [delay for page in pages for delay in _delays(page, stopwatch.changes)]
        for page in pages:
            page.close()
        (first_s, started_s), (last_s, ended_s) = ticks[0], ticks[-1]
        return (ended_s - started_s) / (last_s - first_s), delays, openings

    (alone, _, _), (_, delays, openings), (crowded, crowd_delays, more) = map(run, (0, 1, CROWD))
    return {
        "open_worst_s": max(openings + more),
        **delays_ms("change", delays),
        **delays_ms("change_ten_pages", crowd_delays),
        "wall_per_robot_s_no_page": alone,
        "wall_per_robot_s_ten_pages": crowded,
        "slowdown_ten_pages": crowded / alone - 1,
    }


def _delays(page: Any, changes: list[tuple[float, float]]) -> list[float]:
    """A change that the page skipped counts as shown with the next that it did not."""
    page.wait_for_function("last => shown.at(-1)[0] >= last", arg=changes[-1][0])
    shown = sightings(page)
    return [
        next(seen_s for tree_s, seen_s in shown if tree_s >= time_s and seen_s >= told_s) - told_s
        for time_s, told_s in changes
    ]
