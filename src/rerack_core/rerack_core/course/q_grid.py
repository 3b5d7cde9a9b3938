"""Finds a Q table's numbers among the titles, indexes and notes that were saved with them."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from rerack_core.errors import InputError
from rerack_core.props import COLORS
from rerack_core.tables import (
    COMMENT,
    NUMBER,
    SEPARATORS,
    Row,
    check_decimal_marks,
    fail,
    number_in,
    rows_of,
    text_of,
)

LIMIT_LINES = 25_000
NO_VALUE = ("", "-", "na", "n/a", "#n/a", "none", "null")
MOVE_HEADING = re.compile(rf".{{0,40}}?({'|'.join(COLORS)})\D*(\d)\D*", re.IGNORECASE)
ACTION_HEADING = re.compile(r"(a|action)[ _]?\d+", re.IGNORECASE)
ONE_INTEGER = re.compile(r"\D*?(\d{1,9})([.,]0+)?\D*")


@dataclass(frozen=True)
class Grid:
    """The numbers alone, in the order of the index column if there was one."""

    file: Path
    headings: list[str]  # of the last columns, at least; empty if there was no header
    lines: list[int]  # where each row stands in the file; empty unless that is text
    values: list[list[float]]  # NaN for an empty cell

    def place(self, row: int | None = None) -> str:
        """The file and the line of a row, or of all rows, for a message."""
        if not self.lines:
            return str(self.file)
        if row is None:
            return f"{self.file}, lines {min(self.lines)} to {max(self.lines)}"
        return f"{self.file}, line {self.lines[row]}"


def read_grid(path: Path, content: bytes) -> Grid:
    """Raises InputError where the file is broken, or could be read in two ways."""
    text = text_of(path, content)
    lines = _printed_rows(text) if text.lstrip().startswith("[") else _lines(text)
    if len(lines) > LIMIT_LINES:
        raise InputError(f"{path}: past the limit of {LIMIT_LINES:,} rows. Check the file's name.")
    rows, separator = _split(path, lines)
    blank_lines = [row.line for row in rows if not any(row.cells)]
    header, rows = _body(path, [row for row in rows if any(row.cells)])
    headings, rows = _without_side_columns(header, rows)
    rows = _rectangle(path, rows)
    # Where illegal moves are left empty, a state with no legal move is a row of bare separators.
    if not all(row.cells[0] for row in rows):
        blank = [""] * len(rows[0].cells)
        rows = sorted(rows + [Row(line, blank) for line in blank_lines if line > rows[0].line])
    rows = _without_index(path, rows)
    check_decimal_marks(path, rows, separator)
    values = [[_number(path, row, cell) for cell in row.cells] for row in rows]
    return Grid(path, headings, [row.line for row in rows], values)


def numbering(names: list[str]) -> list[int] | None:
    """From names such as "3" or "s3" that count from 0 or 1 in any order, each one's place."""
    numbers = _integers(names)
    if not numbers or min(numbers) > 1:
        return None
    first = min(numbers)
    places = [number - first for number in numbers]
    return places if sorted(places) == list(range(len(names))) else None


def _integers(names: list[str]) -> list[int] | None:
    matches = [match for name in names if (match := ONE_INTEGER.fullmatch(name))]
    return [int(match[1]) for match in matches] if len(matches) == len(names) else None


def _numbers_in(cells: list[str]) -> list[str]:
    return [cell for cell in cells if NUMBER.fullmatch(cell)]


def _split(path: Path, lines: list[tuple[int, str]]) -> tuple[list[Row], str]:
    """The lines, cut at the separator that yields the most numbers."""

    def cut(numbered: list[tuple[int, str]], separator: str) -> list[Row]:
        # One at a time, so that a stray quote in a title cannot swallow the table.
        return [row for at, line in numbered for row in rows_of(path, [line], separator, at)]

    sample = [(number, line[:2000]) for number, line in lines[-50:]]
    separator = max(
        SEPARATORS, key=lambda mark: sum(len(_numbers_in(row.cells)) for row in cut(sample, mark))
    )
    return cut(lines, separator), separator


def _lines(text: str) -> list[tuple[int, str]]:
    return [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]


def _printed_rows(text: str) -> list[tuple[int, str]]:
    """A printed list or array has a row in each pair of brackets, which may span lines."""
    rows, line, position = [], 1, 0
    for match in re.finditer(r"\[([^][]*)\]", text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        rows.append((line, " ".join(match[1].split())))
    return rows


def _body(path: Path, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header's cells and the rows below it, without titles, comments and notes."""

    def is_numeric(row: Row) -> bool:
        filled = [cell.strip("()-%") for cell in row.cells if cell.lower() not in NO_VALUE]
        return 2 * len(_numbers_in(filled)) > len(filled)

    def is_comment(row: Row) -> bool:
        return bool(COMMENT.match(row.cells[0]))

    numeric = [i for i, row in enumerate(rows) if is_numeric(row) and not is_comment(row)]
    if not numeric:
        raise InputError(f"{path}: holds no table of numbers. Give a policy or a Q table.")
    first, last = numeric[0], numeric[-1]
    # By default pandas heads the columns with their numbers.
    counted = _numbers_in(rows[first].cells)
    if first < last and (len(counted) > 2 or not rows[first].cells[0]) and numbering(counted):
        first += 1
    header = rows[first - 1].cells if first else []
    return header, [row for row in rows[first : last + 1] if not is_comment(row)]


def _without_side_columns(header: list[str], rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Where the header names the actions, drop notes beside them and put any index in front."""
    named = [
        i
        for i, heading in enumerate(header)
        if MOVE_HEADING.fullmatch(heading) or ACTION_HEADING.fullmatch(heading)
    ]
    if not named or any(len(row.cells) != len(header) for row in rows):
        return [heading for heading in header if heading], rows
    others = [i for i in range(named[0], len(header)) if i not in named]
    indexes = [i for i in others if numbering([row.cells[i] for row in rows])]
    kept = [*range(named[0]), *indexes, *named]
    return [header[i] for i in named], [Row(row.line, [row.cells[i] for i in kept]) for row in rows]


def _rectangle(path: Path, rows: list[Row]) -> list[Row]:
    """Rows of one length, without the columns that are empty throughout."""
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    used = sorted({i for row in rows for i, cell in enumerate(row.cells[:usual]) if cell})
    for row in rows:
        if not used or len(row.cells) <= used[-1] or any(row.cells[usual:]):
            fail(
                path,
                row,
                f"has {len(row.cells)} cells, but most rows have {usual}. Mend the row or remove "
                "it. Decimal commas need semicolons between the cells.",
            )
    return [Row(row.line, [row.cells[i] for i in used]) for row in rows]


def _without_index(path: Path, rows: list[Row]) -> list[Row]:
    """A first column of values repeats itself, as its move is illegal in most states."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    places, start = list(range(len(rows))), 0
    while start < len(columns) - 1 and len(rows) > 2:
        numbers = _integers(list(columns[start]))
        if not numbers or len(set(numbers)) < len(numbers):
            break
        # Each trip through pandas adds a new index in front, so the last one is the states'.
        places, start = numbering(list(columns[start])) or [], start + 1
        if not places:
            missing = min(set(range(1, len(rows) + 1)) - set(numbers))
            raise InputError(
                f"{path}: short, as the first column numbers the rows and {missing} is missing. "
                "Save a row for every state."
            )
    ordered = sorted(zip(places, rows, strict=True))
    return [Row(row.line, row.cells[start:]) for _, row in ordered]


def _number(path: Path, row: Row, cell: str) -> float:
    if cell.lower() in NO_VALUE:
        return math.nan
    if (value := number_in(cell)) is None:
        fail(path, row, f"{cell!r:.40} is not a number. Give each cell one plain number.")
    return value
