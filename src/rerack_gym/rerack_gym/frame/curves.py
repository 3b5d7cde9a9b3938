"""The figures of a training run, as a TensorBoard log and as a plot."""

from collections.abc import Collection
from pathlib import Path

from rerack_core.files import replacing

Series = dict[str, list[tuple[int, float]]]  # by name, the steps and their values


class Curves:
    def __init__(self, folder: Path, series: Series) -> None:
        """The log starts again from `series`, as a killed run logged past its checkpoint."""
        from tensorboard.summary import Writer

        self.series: Series = {}
        for stale in folder.glob("events.out.tfevents.*"):
            stale.unlink()
        self._log = Writer(str(folder))
        for name, points in series.items():
            for step, value in points:
                self.add(name, step, value)

    def add(self, name: str, step: int, value: float) -> None:
        self.series.setdefault(name, []).append((step, value))
        self._log.add_scalar(name, value, step)

    def flush(self) -> None:
        self._log.flush()

    def close(self) -> None:
        self._log.close()

    def plot(self, path: Path, title: str, unit: str, logarithmic: Collection[str]) -> None:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(7, 1 + 2.2 * len(self.series)), constrained_layout=True)
        figure.suptitle(title)
        panels = figure.subplots(max(len(self.series), 1), sharex=True, squeeze=False)[:, 0]
        for axes, (name, points) in zip(panels, self.series.items(), strict=False):
            axes.plot(*zip(*points, strict=True), marker="." if len(points) < 50 else "")
            axes.set(ylabel=name, yscale="log" if name in logarithmic else "linear")
            axes.grid(alpha=0.3)
        panels[-1].set_xlabel(unit)
        with replacing(path) as scratch:
            figure.savefig(scratch, dpi=100)
