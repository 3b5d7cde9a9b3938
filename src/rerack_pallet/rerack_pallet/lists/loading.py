"""Reads a box list of any form, and finds each order's pallet and rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rerack_core.errors import InputError
from rerack_pallet.lists.from_bed_bpp import read_bed_bpp
from rerack_pallet.lists.from_csv import read_csv
from rerack_pallet.lists.orders import BoxList, Order, fault_in, past_limit
from rerack_pallet.pallets import NAMED_MM, named, pallet_size, rated_load_kg
from rerack_pallet.rules import Box, Rules, Size


def load_boxes(path: Path) -> BoxList:
    """A table, or BED-BPP's JSON. Raises InputError."""
    return (read_bed_bpp if path.suffix.lower() == ".json" else read_csv)(path)


def list_of(boxes: Iterable[Box | Sequence[Any]]) -> BoxList:
    """One order, of boxes or of their fields. Raises InputError."""
    order = Order("", [box if isinstance(box, Box) else Box(*box) for box in boxes])
    for index, box in enumerate(order.boxes):
        if problem := fault_in(box) or past_limit(index + 1, index + 1):
            raise InputError(f"box {index}: {problem}")
    if len({box.weight is None for box in order.boxes}) != 1:
        raise InputError("give at least one box, and a weight for every box or for none.")
    return BoxList([order], None)


def pallet_for(
    order: Order, listed: BoxList, pallet: str | None, max_height: float | None = None
) -> Size:
    """The one that is named, or else the order's own. Raises InputError."""
    if not pallet and not named(order.pallet or ""):
        raise InputError(
            "the list names no known pallet. Add --pallet with LENGTHxWIDTHxHEIGHT or one of "
            f"{', '.join(NAMED_MM)}."
        )
    return pallet_size(pallet or order.pallet or "", listed.unit, max_height)


def with_weight_limit(
    rules: Rules, order: Order, listed: BoxList, pallet: str | None, max_weight_kg: float | None
) -> Rules:
    """By default the limit is a named pallet's rated load. Raises InputError."""
    if max_weight_kg is None:
        max_weight_kg = rated_load_kg(pallet or order.pallet or "")
    elif order.boxes[0].weight is None:
        raise InputError("--max-weight needs weights. Give every box its weight.")
    return replace(rules, max_weight=max_weight_kg / listed.weight_unit_kg)
