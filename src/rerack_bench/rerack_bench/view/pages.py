"""Opens the page, and notes when it has shown each state of the tree."""

import statistics
import time
from collections.abc import Sequence
from typing import Any

LAPTOP = {"width": 1366, "height": 768}
# A task that is queued in an animation frame runs just after that frame is painted.
SPY = """
window.shown = [];
new MutationObserver(() => {
  const time_s = Number(document.getElementById("tree").dataset.time);
  const note = () => shown.push([time_s, Date.now() / 1000]);
  if (time_s) requestAnimationFrame(() => setTimeout(note));
}).observe(document, { subtree: true, attributeFilter: ["data-time"] });
"""


def new_page(browser: Any) -> Any:
    """A tab that notes when it paints each tree."""
    page = browser.new_page(viewport=LAPTOP)
    page.add_init_script(SPY)
    return page


def open_tree(page: Any, url: str) -> float:
    """The seconds until the whole tree is painted."""
    started_s = time.time()
    page.goto(url)
    page.wait_for_function("() => shown.length")
    return sightings(page)[0][1] - started_s


def sightings(page: Any) -> list[tuple[float, float]]:
    """Each tree's time on the timeline, with the time of day at which it was painted."""
    return page.evaluate("shown")


def delays_ms(name: str, delays_s: Sequence[float]) -> dict[str, float]:
    """Their count, median and worst, under keys that start with `name`."""
    return {
        f"{name}_count": len(delays_s),
        f"{name}_median_ms": 1000 * statistics.median(delays_s),
        f"{name}_worst_ms": 1000 * max(delays_s),
    }
