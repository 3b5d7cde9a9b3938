"""How a feature says what to time."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

INTERFACES = ("command", "python", "ros")
BASELINE = "baseline"
GROWTH = 10
# A module of `features` is imported only in the process that times it, so as not to swell another.
MODULE_OF = {
    **dict.fromkeys(("help", "tree"), "commands"),
    **dict.fromkeys(("plan", "learn"), "learning"),
    "see": "see",
    **dict.fromkeys(("mission", "replay"), "mission"),
    **dict.fromkeys(("reach", "touch"), "reach"),
    "gesture": "gesture",
    **dict.fromkeys(("look", "inspect"), "look"),
    "pack": "pack",
    **dict.fromkeys(("train-reach", "train-gesture", "train-look", "train-pallet"), "commands"),
}


@dataclass(frozen=True)
class Given:
    """One input. `folder` is its own, and the working folder of its command."""

    size: int
    seed: int
    folder: Path
    hand: Path | None


Work = Callable[[], object]
# Gets ready, leaving on the stack what must be closed, and returns only what is to be timed.
Call = Callable[[Given, ExitStack], Work]


@dataclass(frozen=True)
class Command:
    """A way that is timed as a whole process."""

    words: Callable[[Given], Sequence[object]]
    program: tuple[str, ...] = ("-m", "rerack_cli")  # for Python to run


@dataclass(frozen=True)
class Feature:
    """Without a baseline, it is set against real time, which its Python work returns."""

    unit: str
    small: int  # 0 if it takes no input
    ways: Mapping[str, Call | Command]  # by interface, and BASELINE
    baseline: str = "real time"
    prepare: Callable[[Given], None] = lambda given: None  # writes the input's files

    @property
    def sizes(self) -> list[int]:
        """The small input's and the large one's."""
        return sorted({self.small, GROWTH * self.small})


def feature_named(name: str) -> Feature:
    """Imports only that feature's module."""
    return importlib.import_module(f"{__package__}.features.{MODULE_OF[name]}").FEATURES[name]
