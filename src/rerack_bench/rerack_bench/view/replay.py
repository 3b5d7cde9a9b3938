"""The size of a mission's recording, and the cost of opening one ten times as long."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from rerack_bench.view.pages import new_page, open_tree
from rerack_bringup.embedded import run_embedded
from rerack_core.mission import Event, Spectators
from rerack_core.policy import Policy
from rerack_core.scenario import Scenario
from rerack_viewer.live import watching

REPEATS = 10
SEEKS = 50


class Tape(list[tuple[float, Event]]):
    """A Sink."""

    def add(self, time_s: float, event: Event) -> None:
        self.append((time_s, event))

    def warn(self, notice: str) -> None:
        """There are none on this body."""


def measure(browser: Any, scenario: Scenario, policy: Policy, seed: int) -> dict[str, float]:
    """The recordings' sizes, and the time and memory to open the long one."""
    with tempfile.TemporaryDirectory() as scratch:
        short, long = Path(scratch, "one.mcap"), Path(scratch, "ten.mcap")
        return {
            "recording_robot_s": record_repeated(scenario, policy, seed, {short: 1, long: REPEATS}),
            "recording_mb": short.stat().st_size / 1e6,
            "long_recording_mb": long.stat().st_size / 1e6,
            **_open(browser, long),
        }


def record_repeated(scenario: Scenario, policy: Policy, seed: int, files: dict[Path, int]) -> float:
    """Run one mission, and record it so many times over in each file. Returns its length."""
    with watching("benchmark", None, None) as live:
        live.session.sinks.append(tape := Tape())
        run_embedded(scenario, policy, seed=seed, spectators=Spectators(watcher=live.session))
    length_s = tape[-1][0] - tape[0][0]
    for path, repeats in files.items():
        with watching("benchmark", None, path) as live:
            for repeat in range(repeats):
                for time_s, event in tape:
                    live.session.sinks[0].add(time_s + repeat * (length_s + 1), event)
    return length_s


def _open(browser: Any, path: Path) -> dict[str, float]:
    """From the command's start. The memory is the server's peak, after seeking all over."""
    page, started_s = new_page(browser), time.time()
    command = [sys.executable, "-m", "rerack_cli", "view", str(path), "--port=0", "--no-browser"]
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE) as viewer:
        try:
            assert viewer.stdout
            url = json.loads(viewer.stdout.readline())["url"]
            opening_s = time.time() - started_s + open_tree(page, url)
            box = page.locator("#timeline").bounding_box()
            for seek in range(SEEKS):
                page.mouse.click(box["x"] + box["width"] * (seek + 0.5) / SEEKS, box["y"] + 40)
                page.wait_for_timeout(30)
            status = Path(f"/proc/{viewer.pid}/status").read_text()
        finally:
            viewer.terminate()
    heap = page.evaluate("performance.memory.usedJSHeapSize")
    page.close()
    return {
        "long_open_s": opening_s,
        "long_peak_mb": int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6,
        "long_page_heap_mb": heap / 1e6,
    }
