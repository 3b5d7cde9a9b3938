"""The figures of a training run, as a TensorBoard log and as a plot."""

import time
from collections.abc import Collection
from pathlib import Path

from rerack_core.files import PNG, FileKind, replacing

Series = dict[str, list[tuple[int, float]]]  # by name, the steps and their values
# The suffix tells our logs from other programs' in the same folder, which are never removed.
LOG_SUFFIX = ".rerack"
LOG_NAMES = f"events.out.tfevents.*{LOG_SUFFIX}"
LOG_FILE = FileKind.starting("a TensorBoard log", rb".{0,40}brain\.Event")


class Curves:
    """Each figure's values, step by step."""

    def __init__(self, folder: Path, series: Series) -> None:
        """The log starts again from `series`, as a killed run logged past its checkpoint."""
        from tensorboard.summary.writer.event_file_writer import EventFileWriter

        self.series: Series = {}
        for stale in folder.glob(LOG_NAMES):
            stale.unlink()
        self._log = EventFileWriter(str(folder), filename_suffix=LOG_SUFFIX)
        for name, points in series.items():
            for step, value in points:
                self.add(name, step, value)

    def add(self, name: str, step: int, value: float) -> None:
        """Log one value."""
        from tensorboard.compat.proto.event_pb2 import Event
        from tensorboard.plugins.scalar.summary_v2 import scalar_pb

        self.series.setdefault(name, []).append((step, value))
        self._log.add_event(Event(wall_time=time.time(), step=step, summary=scalar_pb(name, value)))

    def flush(self) -> None:
        self._log.flush()

    def close(self) -> None:
        self._log.close()

    def plot(self, path: Path, title: str, unit: str, logarithmic: Collection[str]) -> None:
        """A panel for each figure, as a PNG."""
        from matplotlib.figure import Figure

        figure = Figure(figsize=(7, 1 + 2.2 * len(self.series)), constrained_layout=True)
        figure.suptitle(title)
        panels = figure.subplots(max(len(self.series), 1), sharex=True, squeeze=False)[:, 0]
        for axes, (name, points) in zip(panels, self.series.items(), strict=False):
            axes.plot(*zip(*points, strict=True), marker="." if len(points) < 50 else "")
            axes.set(ylabel=name, yscale="log" if name in logarithmic else "linear")
            axes.grid(alpha=0.3)
        panels[-1].set_xlabel(unit)
        with replacing(path, PNG) as scratch:
            figure.savefig(scratch, dpi=100)
