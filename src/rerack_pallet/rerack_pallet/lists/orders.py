"""What a box list holds, whatever its format, and the limits on it."""

import math
from dataclasses import dataclass, field

from rerack_pallet.pallets import LARGEST, SMALLEST
from rerack_pallet.rules import LIMIT_ORDER, Box

LIMIT_BYTES = 100_000_000
LIMIT_BOXES = 500_000


@dataclass
class Order:
    """Boxes that are packed together, in the sequence in which they come."""

    name: str
    boxes: list[Box] = field(default_factory=list)
    pallet: str | None = None  # as the file names it


@dataclass(frozen=True)
class BoxList:
    """All that a file lists."""

    orders: list[Order]
    unit: str | None  # of length, if the file says
    ignored: tuple[str, ...] = ()  # columns that were not understood
    weight_unit_kg: float = 1.0  # weights are in kilograms unless the file says otherwise


def fault_in(box: Box) -> str | None:
    """What is wrong with the box, and the remedy."""
    for name in ("length", "width", "height", "weight"):
        if (value := getattr(box, name)) is not None and not SMALLEST <= value <= LARGEST:
            wanted = f"from {SMALLEST:g} to {LARGEST:g}" if value > 0 else "above 0"
            return f"{name} is {value:g}. Give a number {wanted}."
    if not box.load_limit >= 0:
        return f"the load limit is {box.load_limit:g}. Give 0 or more, or none."
    if box.weight is None and 0 < box.load_limit < math.inf:
        return "a load limit needs weights. Give every box its weight."
    return None


def past_limit(in_order: float, in_file: float) -> str | None:
    """What is wrong with so many boxes, or nothing."""
    if in_order > LIMIT_ORDER:
        return f"past the limit of {LIMIT_ORDER:,} boxes in an order. Split the order."
    if in_file > LIMIT_BOXES:
        return f"past the limit of {LIMIT_BOXES:,} boxes in a file. Split the file."
    return None
