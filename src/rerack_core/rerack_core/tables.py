"""Reads tables, as a program, a spreadsheet or a person left them.

`read_table` finds named columns. A Q table has none, so course/q_grid.py finds its numbers in the
same rows and cells.
"""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, NoReturn

from rerack_core.errors import InputError
from rerack_core.files import read_bytes

SEPARATORS = "\t;|, "
NUMBER = re.compile(r"[+-]?((\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?|inf|infinity|nan)", re.IGNORECASE)
MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")  # but not a spreadsheet's error, such as #REF!
LIMIT_TITLE_LINES = 100
LIMIT_CELLS = 20_000_000
LINES_A_ROW = 3  # with the empty ones


class Row(NamedTuple):
    """The cells of a row, and the line of the file where it starts."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """The rows below a header."""

    file: Path
    header: Row  # in lower case, with words joined by "_": "Length (mm)" is "length_mm"
    rows: list[Row]  # each as long as the header
    separator: str

    def column(self, *names: str) -> int | None:
        """The column that has one of these headings. Raises InputError if two have."""
        found = [i for i, heading in enumerate(self.header.cells) if heading in names]
        if len(found) > 1:
            fail(self.file, self.header, f"two columns give {names[0]}. Remove one.")
        return found[0] if found else None

    def text(self, row: Row, column: int) -> str:
        """Bytes that are not UTF-8 are refused only here, where two names could become one."""
        if "\N{REPLACEMENT CHARACTER}" in (cell := row.cells[column]):
            fail(self.file, row, f"{cell!r:.40} is not UTF-8. Save the table as CSV in UTF-8.")
        return cell

    def number(self, row: Row, column: int, what: str) -> float:
        """A finite one. Raises InputError."""
        cell = row.cells[column]
        if (value := number_in(cell)) is None or not math.isfinite(value):
            found = f"{cell!r:.40}" if cell else "empty"
            fail(self.file, row, f"{what} is {found}. Give it one plain number.")
        return value


def read_table(
    path: Path, is_header: Callable[[list[str]], bool], form: str, limit_bytes: int, limit_rows: int
) -> Table:
    """The rows below the header, without titles, comments, empty rows and closing notes.

    `is_header` gets a line's headings, and `form` describes them to a user. Raises InputError.
    """
    text = text_of(path, read_bytes(path, limit_bytes))
    most_lines = LIMIT_TITLE_LINES + LINES_A_ROW * limit_rows
    lines = list(islice(io.StringIO(text, newline=""), most_lines + 1))
    if len(lines) > most_lines:
        raise InputError(
            f"{path}, line {most_lines + 1}: past the limit of {limit_rows:,} rows, or mostly "
            "empty lines. Split the file."
        )
    header, separator = _find_header(path, lines, is_header, form)
    rows: list[Row] = []
    for row in _rows_below(path, header, lines, separator):
        if len(rows) == limit_rows:
            fail(path, row, f"past the limit of {limit_rows:,} rows. Split the file.")
        rows.append(row)
    rows = _without_notes(rows)
    if not rows:
        fail(path, header, "there is nothing below the header. Add a row.")
    width = len(header.cells)
    if width * len(rows) > LIMIT_CELLS:
        fail(path, header, f"past the limit of {LIMIT_CELLS:,} cells. Remove unused columns.")
    for row in rows:
        if any(row.cells[width:]):
            fail(
                path,
                row,
                f"has {len(row.cells)} cells, but the header has {width}. Mend the row. Decimal "
                "commas need semicolons between the cells.",
            )
        row.cells[:] = (row.cells + [""] * width)[:width]
    return Table(path, header, rows, separator)


def rows_of(path: Path, lines: Iterable[str], separator: str, first_line: int) -> Iterator[Row]:
    """Cut lines into cells. Raises InputError."""
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), first_line
    try:
        for cells in reader:
            yield Row(line, [cell.strip() for cell in cells])
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(f"{path}: not a table ({error}). Save the table as CSV.") from error


def number_in(cell: str) -> float | None:
    """A comma is a decimal mark. Where it could mark thousands, see `check_decimal_marks`."""
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) else None


def text_of(path: Path, content: bytes) -> str:
    """Raises InputError."""
    text = content.decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise InputError(f"{path}: not UTF-8 text. Save the table as CSV in UTF-8.")
    return text.replace("\N{MINUS SIGN}", "-")


def fail(path: Path, row: Row, problem: str) -> NoReturn:
    """Raise an InputError that names the row's line."""
    raise InputError(f"{path}, line {row.line}: {problem}")


def check_decimal_marks(path: Path, rows: Iterable[Row], separator: str) -> None:
    """Refuse a point or a comma that may mark thousands, as a misreading would go unseen."""
    cells = [(row, cell) for row in rows for cell in row.cells if NUMBER.fullmatch(cell)]
    points, commas = ([item for item in cells if mark in item[1]] for mark in ".,")
    if points and commas:
        row, cell = min(points, commas, key=len)[0]
        fail(path, row, f"{cell!r:.40} is ambiguous, as both '.' and ',' mark numbers. Use one.")
    doubtful = commas or (points if separator == ";" else [])
    if doubtful and all(MAYBE_THOUSANDS.fullmatch(cell) for _, cell in doubtful):
        row, cell = doubtful[0]
        fail(
            path,
            row,
            f"{cell!r} is ambiguous: thousands or decimals? Save the table with no thousands "
            "separator, and with more or fewer than three decimals.",
        )


def _find_header(
    path: Path, lines: list[str], is_header: Callable[[list[str]], bool], form: str
) -> tuple[Row, str]:
    for number, line in enumerate(lines[:LIMIT_TITLE_LINES], 1):
        for separator in SEPARATORS:
            headings = next(rows_of(path, [line], separator, number), Row(number, [])).cells
            if is_header(headings := _headings(headings)):
                return Row(number, headings), separator
    raise InputError(f"{path}: found no header row. Start the table with {form}.")


def _headings(cells: list[str]) -> list[str]:
    return ["_".join(re.findall(r"[^\W_]+", cell.lower())) for cell in cells]


def _rows_below(path: Path, header: Row, lines: list[str], separator: str) -> Iterator[Row]:
    for row in rows_of(path, lines[header.line :], separator, header.line + 1):
        if not any(row.cells):
            continue
        # Beside numbers, "#12" is a name, and "# 12" a row that has been commented out.
        is_comment = COMMENT.match(row.cells[0]) and (
            row.cells[0].startswith("# ") or not any(map(NUMBER.fullmatch, row.cells[1:]))
        )
        # Files joined end to end repeat their header.
        is_repeat = len(row.cells) == len(header.cells) and all(
            _headings([cell]) == [heading]
            for cell, heading in zip(row.cells, header.cells, strict=True)
        )
        if not is_comment and not is_repeat:
            yield row


def _without_notes(rows: list[Row]) -> list[Row]:
    """Notes end the file, hold no number, and stand apart from the table."""
    start = len(rows)
    while start and not any(map(NUMBER.fullmatch, rows[start - 1].cells)):
        start -= 1
    gaps = (i for i in range(max(start, 1), len(rows)) if rows[i].line > rows[i - 1].line + 1)
    return rows[: next(gaps, None)]
