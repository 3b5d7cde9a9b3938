"""Shows the mission tree on stderr: redrawn in place on a terminal, and as a log elsewhere."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text
from rich.tree import Tree

from rerack_core.mission import Progress, TreeRow

MARKS = {
    "INVALID": ("-", "dim"),
    "RUNNING": (">", "bold yellow"),
    "SUCCESS": ("+", "green"),
    "FAILURE": ("x", "red"),
}


def draw_tree(progress: Progress, fold: bool = False) -> Tree:
    """With `fold`, what lies under an idle behaviour is left out."""
    branch = [Tree(Text(f"Robot time {progress.robot_time_s:.1f} s", style="bold"))]
    idle_depth = math.inf
    for row in progress.rows:
        if row.depth > idle_depth:
            continue
        idle_depth = row.depth if fold and row.status == "INVALID" else math.inf
        mark, style = MARKS[row.status]
        line = Text(f"{mark} {row.name}", style=style, no_wrap=True, overflow="ellipsis")
        if row.feedback and row.status != "INVALID":
            line.append(f"  {row.feedback}", style="not bold default")
        branch[row.depth + 1 :] = [branch[row.depth].add(line)]
    return branch[0]


def outline_text(rows: Sequence[TreeRow]) -> str:
    """The tree's shape alone."""
    root, *others = rows
    branch = [Tree(Text(f"{root.name} ({root.kind})"))]
    for row in others:
        branch[row.depth :] = [branch[row.depth - 1].add(Text(f"{row.name} ({row.kind})"))]
    console = Console(width=200)
    with console.capture() as capture:
        console.print(branch[0])
    return capture.get().rstrip()


@contextmanager
def live_tree(console: Console | None = None) -> Iterator[Callable[[Progress], None]]:
    """Yield a callback for each tick. It only keeps the tick; a thread does the drawing."""
    console = console or Console(stderr=True)
    if not console.is_terminal:
        yield _Log(console)
        return
    latest: list[Progress] = []

    def keep(progress: Progress) -> None:
        latest[:] = [progress]

    def draw() -> Tree | str:
        if not latest:
            return "Starting the robot..."
        return draw_tree(latest[0], fold=len(latest[0].rows) >= console.height)

    with Live(console=console, get_renderable=draw, refresh_per_second=10, redirect_stdout=False):
        yield keep


class _Log:
    """A line whenever a leaf has something new to say, and the whole tree at the end."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._said: dict[str, str] = {}

    def __call__(self, progress: Progress) -> None:
        for row in progress.leaves:
            if row.feedback and row.feedback != self._said.get(row.name):
                self._console.out(f"{progress.robot_time_s:6.1f} s  {row.name}: {row.feedback}")
            self._said[row.name] = row.feedback
        if progress.finished:
            self._console.print(draw_tree(progress, fold=True))
