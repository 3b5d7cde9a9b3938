"""A trained policy on disk: its weights, the task that they fit, and how they were made."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rerack_core.archives import Archive, Arrays
from rerack_core.documents import Document
from rerack_core.errors import InputError
from rerack_core.network import Network

TRAINED_POLICY = Archive("rerack-trained-policy", 1, "a trained policy")
LIMIT_BYTES = 64_000_000


class TaskId(NamedTuple):
    """The version rises whenever older policies stop fitting the task."""

    name: str
    version: int


@dataclass(frozen=True)
class Recipe:
    """What a policy is trained for, and how. `settings` holds only what JSON can."""

    task: TaskId
    settings: dict[str, Any]
    seed: int
    command: str = ""


@dataclass(frozen=True)
class PolicyFile:
    """Each method raises InputError where the file does not hold what is asked for."""

    recipe: Recipe
    arrays: Arrays
    settings: Document  # `get(key, type)` checks a setting, and `fail` refuses the file

    def array(self, name: str, *shape: int | None) -> NDArray[Any]:
        """None in the shape stands for any length."""
        if name not in self.arrays:
            self.settings.fail(name, "is missing")
        found = self.arrays[name].shape
        if len(found) != len(shape) or any(
            want not in (None, length) for want, length in zip(shape, found, strict=True)
        ):
            self.settings.fail(name, f"expected the shape {shape}, found {found}")
        return self.arrays[name]

    def network(self, name: str, inputs: tuple[int, ...], outputs: tuple[int, ...]) -> Network:
        """The shapes are those of one sample."""
        try:
            network = Network.from_arrays(self.arrays, name)
            found = network(np.zeros((1, *inputs), np.float32)).shape[1:]
        except (ArithmeticError, LookupError, MemoryError, TypeError, ValueError):
            self.settings.fail(name, f"not a network for inputs of the shape {inputs}")
        if found != outputs:
            self.settings.fail(name, f"expected outputs of the shape {outputs}, found {found}")
        return network


def save_policy(path: Path, recipe: Recipe, arrays: Arrays) -> None:
    """Atomically. Raises InputError."""
    if sum(array.nbytes for array in arrays.values()) > 0.99 * LIMIT_BYTES:
        raise InputError(f"{path}: past the limit of {LIMIT_BYTES:,} bytes. Train a smaller one.")
    header = asdict(recipe) | {"task": recipe.task.name, "task_version": recipe.task.version}
    TRAINED_POLICY.save(path, arrays, compress=True, **header)


def load_policy(path: Path, task: TaskId) -> PolicyFile:
    """Raises InputError for a broken file, or one for another task or version."""
    remedy = f"Make one with 'rerack train {task.name}'."
    header, arrays = TRAINED_POLICY.load(path, LIMIT_BYTES, remedy)
    if (name := header.get("task", str)) != task.name:
        header.fail("task", f"a policy for {name!r:.40}, not for {task.name!r}")
    if (version := header.get("task_version", int)) != task.version:
        header.fail("task_version", f"for version {version} of {name}, not {task.version}")
    for key, array in arrays.items():
        if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
            header.fail(f"{key:.40}", "holds something other than finite numbers")
    settings = header.get("settings", dict)
    recipe = Recipe(task, settings, header.get("seed", int), header.get("command", str))
    return PolicyFile(recipe, arrays, Document(path, settings, remedy))
