"""Reads a box list from a table."""

import dataclasses
import math
import re
from pathlib import Path

from rerack_core.tables import Row, Table, check_decimal_marks, fail, read_table
from rerack_pallet.lists.orders import (
    LIMIT_BOXES,
    LIMIT_BYTES,
    BoxList,
    Order,
    fault_in,
    past_limit,
)
from rerack_pallet.rules import Box

# Headings are matched without their spaces and signs.
FRAGILE = "(is)?(fragile|breakable)|(donot|dont|no|non|not|un)stack(able|ing)?|top(load)?only"
HEADINGS = {
    "length": "(box|item)?(length|len|l)",
    "width": "(box|item)?(width|breadth|w)",
    "height": "(box|item)?(height|h)",
    "weight": "(box|item|gross)?(weight|mass|wt)",
    "load_limit": "loadlimit|max(imum)?load|loadcapacity",
    "order": "order(id|no|nr|number|name)?",
    "quantity": "quantity|qty|count|pcs|pieces",
    "this_side_up": "this(side|way)up|(keep)?upright",
    "fragile": f"({FRAGILE})(yn|yesno)?",
    "stackable": "((is)?stackable|can(be)?stack(ed)?|stack(ing)?(ok|allowed))(yn|yesno)?",
    "name": "(box|item|product)?name|sku|article|item|product|label|description",
}
REPEATABLE = ("name", "fragile")
LENGTH_UNITS = {
    "mm": "mm|millimet(re|er)s?",
    "cm": "cm|centimet(re|er)s?",
    "m": "m|met(re|er)s?",
    "in": "in|inch(es)?",
}
WEIGHT_UNITS = {"kg": "kgs?", "g": "g", "lb": "lbs?"}
KILOGRAMS = {"kg": 1.0, "g": 0.001, "lb": 0.45359237}
SIDES = ("length", "width", "height")
UNITS = {**dict.fromkeys(SIDES, LENGTH_UNITS), "weight": WEIGHT_UNITS, "load_limit": WEIGHT_UNITS}
YES, NO = ("1", "1.0", "true", "t", "yes", "y", "x"), ("", "0", "0.0", "false", "f", "no", "n", "-")
NO_LIMIT = ("", "-", "inf", "none", "unlimited", "n/a", "na")
ANY_LENGTH = "|".join(LENGTH_UNITS.values())
TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)
FORM = "a row that names the columns length, width and height"


def read_csv(path: Path) -> BoxList:
    """Rows of one order need not be together. Raises InputError."""
    table = read_table(path, _is_header, FORM, LIMIT_BYTES, LIMIT_BOXES)
    table = _without_total(_with_units_in_header(table))
    reader = _Reader(table)
    orders: dict[str, Order] = {}
    total = 0
    for row in table.rows:
        box, quantity, name = reader.box(row), reader.quantity(row), reader.order(row)
        order, total = orders.setdefault(name, Order(name)), total + quantity
        if problem := fault_in(box) or past_limit(len(order.boxes) + quantity, total):
            fail(path, row, problem)
        order.boxes += [box] * quantity
    if not total:
        fail(path, table.header, "every quantity is 0. List a box.")
    listed = [order for order in orders.values() if order.boxes]
    return BoxList(listed, reader.unit, reader.ignored, reader.weight_unit_kg)


def _meaning(heading: str) -> tuple[str, str | None] | None:
    """The field and the unit that a heading names."""
    text = heading.replace("_", "")
    for field, pattern in HEADINGS.items():
        if re.fullmatch(pattern, text):
            return field, None
        for unit, spelling in UNITS.get(field, {}).items():
            if re.fullmatch(f"({pattern})(in)?({spelling})", text):
                return field, unit
    return None


def _says_fragile(note: str) -> bool:
    phrases = (re.sub(r"[\W_]", "", phrase) for phrase in re.split("[,;/.]", note.lower()))
    return any(re.fullmatch(FRAGILE, phrase) for phrase in phrases)


def _is_header(headings: list[str]) -> bool:
    fields = {meaning[0] for meaning in map(_meaning, headings[:200]) if meaning}
    return len(fields.intersection(SIDES)) >= 2


def _side_columns(header: Row) -> list[int]:
    return [k for k, name in enumerate(header.cells) if (_meaning(name) or " ")[0] in SIDES]


def _with_units_in_header(table: Table) -> Table:
    """Some lists give the units in a row of their own."""
    first, *rest = table.rows
    units = [re.sub(r"\W", "", cell.lower()) for cell in first.cells]
    if not rest or not all(re.fullmatch(ANY_LENGTH, units[k]) for k in _side_columns(table.header)):
        return table
    pairs = zip(table.header.cells, units, strict=True)
    headings = [name + unit if _meaning(name + unit) else name for name, unit in pairs]
    return dataclasses.replace(table, header=Row(table.header.line, headings), rows=rest)


def _without_total(table: Table) -> Table:
    """A last row called Total is a box only if it has sides that are not the sums of the rest."""
    *rest, last = table.rows
    if not rest or not any(TOTAL.fullmatch(cell) for cell in last.cells):
        return table
    for k in _side_columns(table.header):
        if last.cells[k]:
            total = sum(table.number(row, k, table.header.cells[k]) for row in rest)
            if not math.isclose(table.number(last, k, table.header.cells[k]), total, rel_tol=0.01):
                return table
    return dataclasses.replace(table, rows=rest)


class _Reader:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._columns: dict[str, int] = {}
        units: dict[str, str] = {}
        for column, heading in enumerate(table.header.cells):
            field, unit = _meaning(heading) or ("", None)
            if field in self._columns and field not in REPEATABLE:
                fail(table.file, table.header, f"two columns give {field}. Remove one.")
            if field:
                self._columns.setdefault(field, column)
                units |= {field: unit} if unit else {}
        for side in SIDES:
            if side not in self._columns:
                fail(table.file, table.header, f"no column is headed {side}. Add one.")
        if len(length_units := {units[side] for side in SIDES if side in units}) > 1:
            fail(table.file, table.header, "the sides are in different units. Use one.")
        self.unit = min(length_units, default=None)
        weight_unit = units.get("weight", units.get("load_limit", "kg"))
        self.weight_unit_kg = KILOGRAMS[weight_unit]
        self._limit_factor = KILOGRAMS[units.get("load_limit", weight_unit)] / self.weight_unit_kg
        fields = [(_meaning(heading) or ("",))[0] for heading in table.header.cells]
        self._fragile_columns = [k for k, field in enumerate(fields) if field == "fragile"]
        # A column of notes, under any heading, may say "fragile" or "do not stack".
        self._note_columns = [
            k
            for k, field in enumerate(fields)
            if not field and any(map(_says_fragile, {row.cells[k] for row in table.rows}))
        ]
        self.ignored = tuple(
            name
            for k, name in enumerate(table.header.cells)
            if name and not fields[k] and k not in self._note_columns
        )
        numeric = [self._columns[field] for field in (*UNITS, "quantity") if field in self._columns]
        numbers = (Row(row.line, [row.cells[k] for k in numeric]) for row in table.rows)
        check_decimal_marks(table.file, numbers, table.separator)
        # A column that is empty throughout is as good as none.
        for field, column in list(self._columns.items()):
            if field not in SIDES and not any(row.cells[column] for row in table.rows):
                del self._columns[field]
        marks = {self._cell(row, "stackable").lower() for row in table.rows}
        self._stackable_answers = {mark in YES for mark in marks if mark}

    def box(self, row: Row) -> Box:
        length, width, height = (self._number(row, side) for side in SIDES)
        weight = self._number(row, "weight") if "weight" in self._columns else None
        is_limited = self._cell(row, "load_limit").lower() not in NO_LIMIT
        limit = self._number(row, "load_limit") * self._limit_factor if is_limited else math.inf
        limit = 0.0 if self._is_fragile(row) and limit >= 0 else limit
        upright = self._is_yes(row, self._cell(row, "this_side_up"), "this side up")
        return Box(length, width, height, weight, limit, upright, self._cell(row, "name"))

    def quantity(self, row: Row) -> int:
        quantity = self._number(row, "quantity") if self._cell(row, "quantity") else 1
        if quantity < 0 or quantity % 1:
            fail(self._table.file, row, f"quantity is {quantity:g}. Give a whole number from 0.")
        return int(quantity)

    def order(self, row: Row) -> str:
        if not (name := self._cell(row, "order")) and "order" in self._columns:
            fail(self._table.file, row, "order is empty. Name the order in every row.")
        return name

    def _is_fragile(self, row: Row) -> bool:
        marks = [row.cells[k] for k in self._fragile_columns]
        answers = [_says_fragile(mark) or self._is_yes(row, mark, "fragile") for mark in marks]
        answers += [_says_fragile(row.cells[k]) for k in self._note_columns]
        return not self._is_stackable(row) or any(answers)

    def _is_stackable(self, row: Row) -> bool:
        """In a column that marks only one kind of box, an empty cell is the other kind."""
        if mark := self._cell(row, "stackable"):
            return self._is_yes(row, mark, "stackable")
        if len(self._stackable_answers) > 1:
            fail(self._table.file, row, "stackable is empty. Give yes or no.")
        return True not in self._stackable_answers

    def _is_yes(self, row: Row, mark: str, what: str) -> bool:
        if mark.lower() not in YES + NO:
            fail(self._table.file, row, f"{what} is {mark.lower()!r:.40}. Give yes or no.")
        return mark.lower() in YES

    def _cell(self, row: Row, field: str) -> str:
        return self._table.text(row, self._columns[field]) if field in self._columns else ""

    def _number(self, row: Row, field: str) -> float:
        return self._table.number(row, self._columns[field], field.replace("_", " "))
