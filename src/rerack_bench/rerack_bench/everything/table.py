"""The timings as a Markdown table."""

from collections.abc import Iterator, Sequence

from rerack_bench.everything.feature import BASELINE, INTERFACES
from rerack_bench.everything.timing import Timing

HEADINGS = ("Feature", "Through", "Small", "Large", "Peak", "Speed-up")


def as_table(timings: Sequence[Timing]) -> str:
    """With a line below it for each way that did not run."""
    rows = [HEADINGS, *(row for timing in timings for row in _rows(timing))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, tuple("-" * width for width in widths))
    lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows]
    absent = [
        f"{word}: {timing.feature}, {way}: {reason}"
        for timing in timings
        for word, reasons in (("Not run", timing.not_run), ("FAILED", timing.failed))
        for way, reason in reasons.items()
    ]
    return "\n".join(lines + [""] * bool(absent) + absent)


def _rows(timing: Timing) -> Iterator[tuple[str, ...]]:
    sizes = " and ".join(f"{size:,}" for size in timing.sizes if size)
    title = f"{timing.feature}: {sizes} {timing.unit}" if sizes else timing.feature
    for way in (way for way in (*INTERFACES, BASELINE) if way in timing.seconds):
        seconds, peak_mb = timing.seconds[way], timing.peak_mb[way][-1]
        theirs = None if way == BASELINE else timing.seconds.get(BASELINE)
        yield (
            title,
            timing.baseline if way == BASELINE else way,
            *[*map(_duration, seconds), ""][:2],
            f"{peak_mb:.0f} MB" if peak_mb else "",
            f"{theirs[-1] / seconds[-1]:.3g}" if theirs else "",
        )
        title = ""


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
