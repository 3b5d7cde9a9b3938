"""Boxes, pallets, placements, the rules of a packing job, and the benchmarks' settings."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from rerack_core.errors import InputError

Stability = Literal["none", "stable", "firm"]
OnMisfit = Literal["discard", "stop"]
STABILITIES = get_args(Stability)
# For each orientation, which of the box's length, width and height lies along x, y and z.
TURNS = ((0, 1, 2), (1, 0, 2), (0, 2, 1), (2, 0, 1), (1, 2, 0), (2, 1, 0))
LIMIT_BUFFER = 50
LIMIT_ORDER = 5_000  # boxes


class Size(NamedTuple):
    """The extents along x, y and z."""

    length: float
    width: float
    height: float

    @property
    def volume(self) -> float:
        return self.length * self.width * self.height

    def __str__(self) -> str:
        return " x ".join(f"{side:.10g}" for side in self)


@dataclass(frozen=True)
class Box:
    """Without a weight, a box weighs its volume. `load_limit` is the most that it may carry."""

    length: float
    width: float
    height: float
    weight: float | None = None
    load_limit: float = math.inf
    this_side_up: bool = False
    name: str = ""

    @property
    def size(self) -> Size:
        return Size(self.length, self.width, self.height)

    @property
    def mass(self) -> float:
        return self.size.volume if self.weight is None else self.weight

    def turned(self, turn: int) -> Size:
        return Size(*(self.size[side] for side in TURNS[turn]))


class Placement(NamedTuple):
    """A box's lowest corner, and its extents along x, y and z."""

    x: float
    y: float
    z: float
    length: float
    width: float
    height: float


@dataclass(frozen=True)
class Rules:
    """`lookahead` counts the waiting boxes that are seen, and `buffer` those to choose from.

    `max_weight` is the most that one pallet carries, in the unit of the boxes' weights.
    """

    orientations: int = 2
    stability: Stability = "firm"
    on_misfit: OnMisfit = "discard"
    lookahead: int = 1
    buffer: int = 1
    pallets: int = 1
    max_weight: float = math.inf

    def __post_init__(self) -> None:
        for name, allowed in (
            ("orientations", (2, 6)),
            ("stability", STABILITIES),
            ("on_misfit", get_args(OnMisfit)),
        ):
            if getattr(self, name) not in allowed:
                raise InputError(f"{name}: give one of {', '.join(map(str, allowed))}.")
        if min(self.lookahead, self.buffer, self.pallets) < 1:
            raise InputError("lookahead, buffer and pallets: give 1 or more.")
        if self.buffer > LIMIT_BUFFER:
            raise InputError(f"buffer: past the limit of {LIMIT_BUFFER}. Give a smaller one.")
        if not self.max_weight > 0:
            raise InputError("max weight: give a number above 0.")

    def carries(self, load: float, box: Box) -> bool:
        """Whether a pallet under this load may take the box too. An unweighed box is let on."""
        return load + (box.weight or 0.0) <= self.max_weight * (1 + 1e-12)

    def turns(self, box: Box) -> int:
        """How many of TURNS the box may take."""
        return 2 if box.this_side_up else self.orientations


BIN = Size(10, 10, 10)
LONGEST_SIDE = 5
SEQUENCE_LENGTH = 150
SETTINGS = {
    1: Rules(2, "stable", "stop"),
    2: Rules(6, "none", "stop"),
    3: Rules(2, "stable", "stop"),
}
ORIGINAL_PALLET = Size(40, 48, 72)
ORIGINAL_SEQUENCE = [Box(14, 14 - 2 * int(kind), 12) for kind in "2112201010200010012200020"]
ORIGINAL_RULES = Rules(6, "none", "discard", lookahead=len(ORIGINAL_SEQUENCE))


def draw_boxes(
    rng: np.random.Generator, shape: tuple[int, ...], masses: bool
) -> NDArray[np.float64]:
    """The benchmarks' boxes. A last axis is added, for length, width, height and weight."""
    sides = rng.integers(1, LONGEST_SIDE + 1, (*shape, 3))
    density = 1 - rng.random(shape) if masses else np.ones(shape)
    return np.concatenate([sides, (sides.prod(axis=-1) * density)[..., None]], axis=-1)


def draw_sequence(rng: np.random.Generator, setting: int) -> list[Box]:
    """The boxes of one benchmark episode."""
    return [Box(*row) for row in draw_boxes(rng, (SEQUENCE_LENGTH,), setting == 3).tolist()]
