"""Gestures as keyframes, and the CSV file that holds them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from rerack_core.tables import Row, Table, fail, read_table
from rerack_skills.gesture.actuators import LOWER, NAMES, UPPER, Angles, complaint_about

DEFAULT_FILE = Path(__file__).with_name("gestures.csv")
LIMIT_BYTES, LIMIT_ROWS, LIMIT_NAME = 16_000_000, 20_000, 60
RADIANS = re.compile(r"[(\[]?rad(ians?)?[)\]]?", re.IGNORECASE)
FORM = "the headings sign, order and ctrl_1 to ctrl_20"


@dataclass(frozen=True, eq=False)
class Keyframes:
    """A Controller that plays the keyframes directly."""

    signs: Mapping[str, int]  # the number of frames of each, in the file's order
    poses: Angles  # a row for each frame, sign after sign

    @cached_property
    def _starts(self) -> dict[str, int]:
        return dict(zip(self.signs, np.cumsum([0, *self.signs.values()]).tolist(), strict=False))

    def targets(self, sign: str, frame: int, pose: Angles) -> Angles:
        return self.poses[self._starts[sign] + frame]


def plain_name(sign: str) -> str:
    """Letter case, and the choice of space, hyphen or underscore, do not tell signs apart."""
    return " ".join(re.sub("[_-]", " ", sign).casefold().split())


def load_keyframes(path: Path = DEFAULT_FILE) -> Keyframes:
    """Raises InputError."""
    table = read_table(path, _is_header, FORM, LIMIT_BYTES, LIMIT_ROWS)
    sign_column = _column(table, "sign", "sign")
    order_column = _column(table, "order", "order")
    columns = _actuator_columns(table)
    frames: dict[str, dict[int, tuple[Row, Angles]]] = {}
    has_units = len(table.rows) > 1 and all(
        RADIANS.fullmatch(table.rows[0].cells[column]) for column in columns.values()
    )
    for row in table.rows[has_units:]:
        sign = _sign(path, row, table.text(row, sign_column))
        order = table.number(row, order_column, "order")
        if order < 0 or not order.is_integer():
            fail(path, row, f"order is {order:g}. Number each sign's frames 0, 1, 2 and so on.")
        if earlier := frames.setdefault(sign, {}).get(int(order)):
            fail(path, row, f"line {earlier[0].line} has frame {order:g} of {sign!r}. Remove one.")
        pose = np.array([table.number(row, column, what) for what, column in columns.items()])
        if complaint := complaint_about(pose):
            fail(path, row, f"in {sign!r}, {complaint}. Give a value within it.")
        frames[sign][int(order)] = row, pose
    # A file may count from 1, but then all its signs do: otherwise a first frame has been lost.
    first = min(1, *(min(orders) for orders in frames.values()))
    poses = []
    for sign, orders in frames.items():
        for expected, order in enumerate(sorted(orders), first):
            row, pose = orders[order]
            if order != expected:
                fail(path, row, f"{sign!r} has no frame {expected}. Add it, or renumber the rest.")
            poses.append(pose)
    return Keyframes({sign: len(frames[sign]) for sign in frames}, np.clip(poses, LOWER, UPPER))


def _is_header(headings: list[str]) -> bool:
    known = r"sign|order|ctrl_?\d+|([lr]h_(a_)?)?[a-z]{2}j\d"
    return sum(bool(re.match(known, heading)) for heading in headings) > 3


def _column(table: Table, what: str, *headings: str) -> int:
    if (column := table.column(*headings)) is None:
        fail(table.file, table.header, f"there is no column for {what}. Use {FORM}.")
    return column


def _actuator_columns(table: Table) -> dict[str, int]:
    """Each is headed by its number, or by its name with or without the model's prefix."""
    first = 1 if table.column("ctrl_0", "ctrl0") is None else 0
    if table.column(f"ctrl_{first + len(NAMES)}", f"ctrl{first + len(NAMES)}") is not None:
        fail(table.file, table.header, f"the hand has only {len(NAMES)} actuators. Use {FORM}.")
    columns = {}
    for number, name in enumerate(NAMES, first):
        what = f"{name} (ctrl_{number})"
        stems = [f"ctrl_{number}", f"ctrl{number}"]
        stems += [prefix + name.lower() for prefix in ("", "lh_", "lh_a_")]
        columns[what] = _column(table, what, *stems, *(f"{stem}_rad" for stem in stems))
    return columns


def _sign(path: Path, row: Row, cell: str) -> str:
    sign = plain_name(cell)
    if not 0 < len(sign) <= LIMIT_NAME or re.search(r"[\x00-\x1f\x7f-\x9f]", sign):
        remedy = f"Name it in 1 to {LIMIT_NAME} visible characters."
        fail(path, row, f"the sign is {cell!r:.40}. {remedy}")
    return sign
