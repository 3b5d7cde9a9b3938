"""A packed order as JSON fields, and the files of placements."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rerack_core.files import FileKind
from rerack_core.formats import Format
from rerack_pallet.packing import Packing
from rerack_pallet.rules import Placement

PLACEMENTS = Format("rerack-placements", 1, "a file of placements")
COLUMNS = ("order", "index", "name", "status", "pallet", *Placement._fields, "format_version")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Plan = dict[str, Any]


def plan_of(name: str, packing: Packing) -> Plan:
    """A packing as plain values, for --json and the plan's files."""

    def identity(number: int) -> dict[str, Any]:
        label = packing.boxes[number].name
        return {"index": number, "name": label} if label else {"index": number}

    def plain(fields: dict[str, float]) -> dict[str, float]:
        return {key: int(value) if value % 1 == 0 else value for key, value in fields.items()}

    return {
        "order": name,
        "pallet_size": plain(packing.pallet._asdict()),
        "pallets": len(packing.pallets),
        "utilisation": packing.utilisation,
        "stack_height": float(f"{packing.height:.15g}"),
        "placements": [
            {**identity(number), "pallet": pallet, **plain(placement._asdict())}
            for number, pallet, placement in packing.packed
        ],
        "left_out": [
            {**identity(number), "reason": reason, **plain(packing.boxes[number].size._asdict())}
            for number, reason in packing.left_out.items()
        ],
    }


def write_json(path: Path, plans: Sequence[Plan]) -> None:
    """The plans, with their format's version."""
    path.write_text(PLACEMENTS.text(orders=plans))


def write_csv(path: Path, plans: Sequence[Plan]) -> None:
    """A row for every box, packed or not."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer, version = csv.writer(file), PLACEMENTS.version
        writer.writerow(COLUMNS)
        for plan in plans:
            for box in (*plan["placements"], *plan["left_out"]):
                status = box.get("reason", "packed")
                cells = dict(box, order=plan["order"], status=status, format_version=version)
                writer.writerow(_inert(cells.get(column, "")) for column in COLUMNS)


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip(" \n").startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell


WRITERS = {".csv": write_csv, ".json": write_json}
PLAN_FILES = {
    ".csv": FileKind.starting("a table of placements", ",".join(COLUMNS).encode() + b"\r?\n"),
    ".json": PLACEMENTS.kind,
}
