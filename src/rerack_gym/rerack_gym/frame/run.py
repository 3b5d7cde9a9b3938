"""A training run: its folder, its progress, and the checkpoint that it resumes from."""

import fcntl
import json
import sys
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from rerack_core.archives import Archive, Arrays
from rerack_core.errors import InputError, require_extra
from rerack_core.files import PNG, check_writable
from rerack_core.trained_policy import TRAINED_POLICY, Recipe, save_policy
from rerack_gym.frame.checkpoint import pack, restore, state_of, unpack, upgraded
from rerack_gym.frame.curves import Curves

CHECKPOINT = Archive("rerack-checkpoint", 2, "a checkpoint")
LIMIT_BYTES = 2_000_000_000
PROGRESS_EVERY_S = 2.0
CHECKPOINT_EVERY_S = 5.0
CHECKPOINT_SHARE = 0.02  # of the time, at most, so a large one is written less often
REMEDY = "Add --restart to discard it, or name another --run-dir."


class TrainingRun:
    """Made by `training_run`. A step is whatever the learner counts, and `unit` names it."""

    def __init__(self, folder: Path, recipe: Recipe, total: int, unit: str, output: Path) -> None:
        self.folder, self.recipe, self.total, self.unit = folder, recipe, total, unit
        self.output = output
        self.step = 0
        self._checkpoint_file = folder / "checkpoint.npz"
        self._kept: dict[str, Any] = {}
        self._saved: dict[str, Any] = {}
        self._wall_zero_s, self._cpu_zero_s = time.perf_counter(), time.process_time()
        self._progress_due_s = 0.0
        self._checkpoint_due_s = time.perf_counter() + CHECKPOINT_EVERY_S
        self._is_resumed = self._checkpoint_file.exists()
        self.curves = Curves(folder, self._load() if self._is_resumed else {})

    @property
    def wall_time_s(self) -> float:
        """Like `cpu_time_s`, it includes the time that went into the checkpoint resumed from."""
        return time.perf_counter() - self._wall_zero_s

    @property
    def cpu_time_s(self) -> float:
        """Spent on this run."""
        return time.process_time() - self._cpu_zero_s

    def keep(self, **things: Any) -> int:
        """Put these in every checkpoint, restore them in place, and return the step to go on from.

        Each is a NumPy array or Generator, a dict or list, or has `state_dict` and
        `load_state_dict`. States may nest containers, numbers, text, arrays and tensors.
        """
        self._kept |= things
        for name, thing in things.items() if self._is_resumed else ():
            try:
                restore(thing, self._saved.pop(name))
            except (KeyError, RuntimeError, TypeError, ValueError) as error:
                raise InputError(
                    f"{self._checkpoint_file} ({name}): does not fit this learner. {REMEDY}"
                ) from error
        return self.step

    def record(self, step: int, **figures: float) -> None:
        """Call this between updates, with `step` done: a checkpoint may be taken."""
        self.step = int(step)
        for name, value in figures.items():
            self.curves.add(name, self.step, float(value))
        if time.perf_counter() >= self._progress_due_s or step >= self.total:
            self._progress_due_s = time.perf_counter() + PROGRESS_EVERY_S
            latest = (f"{name} {points[-1][1]:.4g}" for name, points in self.curves.series.items())
            done = f"{step:,} of {self.total:,} {self.unit}, {self.wall_time_s:.0f} s"
            print(f"  {done}: {', '.join(latest)}", file=sys.stderr)
        if time.perf_counter() >= self._checkpoint_due_s:
            self.checkpoint()

    def checkpoint(self) -> None:
        """Save all that is kept, now."""
        started_s = time.perf_counter()
        arrays: Arrays = {}
        header = {
            "identity": identity(self.recipe),
            "step": self.step,
            "wall_time_s": self.wall_time_s,
            "cpu_time_s": self.cpu_time_s,
            "series": self.curves.series,
            "state": pack({name: state_of(thing) for name, thing in self._kept.items()}, arrays),
        }
        CHECKPOINT.save(self._checkpoint_file, arrays, compress=False, **header)
        self.curves.flush()
        took_s = time.perf_counter() - started_s
        self._checkpoint_due_s = started_s + max(CHECKPOINT_EVERY_S, took_s / CHECKPOINT_SHARE)

    def finish(self, arrays: Arrays, logarithmic: Collection[str] = ()) -> dict[str, Any]:
        """Write the policy, a last checkpoint and the plot. Returns the keys for --json."""
        self.checkpoint()
        save_policy(self.output, self.recipe, arrays)
        title = f"{self.recipe.task.name}, seed {self.recipe.seed}"
        self.curves.plot(self.folder / "curve.png", title, self.unit, logarithmic)
        return {
            "policy": str(self.output),
            "run_dir": str(self.folder),
            "wall_time_s": round(self.wall_time_s, 3),
            "cpu_time_s": round(self.cpu_time_s, 3),
        }

    def _load(self) -> Any:
        header, arrays = CHECKPOINT.load(self._checkpoint_file, LIMIT_BYTES, REMEDY)
        saved, asked = header.get("identity", dict), identity(self.recipe)
        for key in [*asked, *saved]:
            if (old := saved.get(key)) != (new := asked.get(key)):
                header.fail(key, f"a run with {old!r:.60}, not {new!r:.60}")
        self.step = header.get("step", int)
        if self.step > self.total:
            header.fail("step", f"a run of {self.step:,} {self.unit}, past {self.total:,}")
        self._wall_zero_s -= header.get("wall_time_s", float)
        self._cpu_zero_s -= header.get("cpu_time_s", float)
        self._saved = unpack(header.get("state", dict), arrays)
        if header.get("version", int) == 1:
            self._saved = upgraded(self._saved, self.step)
        print(f"Carrying on from {self.step:,} {self.unit} in {self.folder}.", file=sys.stderr)
        return header.get("series", dict)


def identity(recipe: Recipe) -> dict[str, Any]:
    """What must be equal for one run to carry on from another."""
    task = {"task": recipe.task.name, "task_version": recipe.task.version}
    return json.loads(json.dumps({**task, "seed": recipe.seed, **recipe.settings}))


@contextmanager
def training_run(
    folder: Path,
    recipe: Recipe,
    total: int,
    unit: str = "steps",
    output: Path | None = None,
    restart: bool = False,
) -> Iterator[TrainingRun]:
    """Start a run in the folder, or resume the one there. Raises InputError."""
    require_extra("train", "training")
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            fcntl.flock(
                stack.enter_context((folder / ".lock").open("a")), fcntl.LOCK_EX | fcntl.LOCK_NB
            )
        except OSError as error:
            busy = isinstance(error, BlockingIOError)
            problem = "another run is training here" if busy else error.strerror
            raise InputError(f"{folder}: {problem}. Name another --run-dir.") from error
        output = output or folder / "policy.npz"
        # Checked now, so that a bad path costs no training.
        check_writable(output, TRAINED_POLICY.kind)
        check_writable(folder / "curve.png", PNG)
        for partial in folder.glob(".checkpoint.*.npz"):  # left by a kill
            partial.unlink()
        if restart:
            check_writable(folder / "checkpoint.npz", CHECKPOINT.kind).unlink(missing_ok=True)
        run = TrainingRun(folder, recipe, total, unit, output)
        stack.callback(run.curves.close)
        yield run
