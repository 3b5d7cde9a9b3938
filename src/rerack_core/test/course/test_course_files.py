import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.course.export import export_course_files
from rerack_core.errors import InputError
from rerack_core.learning.replay import replay
from rerack_core.policy import Policy
from rerack_core.policy_files import load_policy, read_policy
from rerack_core.props import COLORS, LABELS
from rerack_core.task import Task, is_reachable

TASK = Task.of(["red", "green", "blue"], [1, 2, 3])
GOAL = {"red": 3, "green": 1, "blue": 2}
POLICY = Policy(TASK, replay(TASK, {(3, 1, 2): 100.0}, 0.75))
STATES = list(filter(is_reachable, map(TASK.placed, range(64))))
ROWS = [[POLICY.table.get(s, {}).get(a, 0.0) for a in range(9)] for s in range(64)]
INDEXED = [[state, *row] for state, row in enumerate(ROWS)]
NAMES = [f"{color}_{label}" for color, label in TASK.legal_moves({})]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("table") / "q_matrix.csv"


def text(rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def with_illegal(filler):
    return [
        [value if TASK.move(a).is_legal(TASK.placed(s)) else filler for a, value in enumerate(row)]
        for s, row in enumerate(ROWS)
    ]


def with_cell(state, action, cell, rows=ROWS):
    rows = [list(row) for row in rows]
    rows[state][action] = cell
    return rows


SPELLINGS = {
    "windows": "\ufeff" + text(ROWS, end="\r\n"),
    "blank lines from csv.writer": text(ROWS, end="\r\r\n"),
    "old mac": text(ROWS, end="\r"),
    "padded": text(ROWS, "   \t "),
    "trailing separator": text(ROWS, ", ", ",\n"),
    "semicolons and decimal commas": "sep=;\n" + text(ROWS, ";").replace(".", ","),
    "spaces and decimal commas": text(ROWS, " ").replace(".", ","),
    "quoted decimal commas": text([f'"{v}"' for v in row] for row in ROWS).replace(".", ","),
    "pandas": text([["", *range(9)], *INDEXED]),
    "pandas without index": text([range(9), *ROWS]),
    "pandas without header": text(INDEXED),
    "pandas twice": text([["", "Unnamed: 0", *range(9)]] + [[row[0], *row] for row in INDEXED]),
    "pandas printed": text([range(9), *INDEXED], "  "),
    "r": text([[f"V{a + 1}" for a in range(9)]] + [[f'"{s + 1}"', *r] for s, *r in INDEXED], " "),
    "named rows": text([["state", *NAMES]] + [[f"state {s}", *row] for s, *row in INDEXED]),
    "sorted rows": text([["state", *NAMES], *sorted(INDEXED, key=lambda row: -row[3])]),
    "reordered columns": text([NAMES[::-1]] + [row[::-1] for row in ROWS]),
    "reordered numbers": text([range(8, -1, -1)] + [row[::-1] for row in ROWS]),
    "index last": text([[*NAMES, "state"]] + [[*row, s] for s, *row in INDEXED[::-1]]),
    "column of notes": text([[*NAMES, "note"]] + [[*row, "checked"] for row in ROWS]),
    "title and notes": f"Lab 3,,,\n,,,\n{text(ROWS[:9])},,,\n# half\n{text(ROWS[9:])}Saved 2021\n",
    "offset in the sheet": text([["", "", *row] for row in ROWS]),
    "markdown": text([["", *NAMES], ["", *["---"] * 9]] + [["", *row] for row in ROWS], " | "),
    "python list": str(ROWS),
    "numpy printed": np.array2string(np.array(ROWS), max_line_width=30),
    "large illegal values": text(with_illegal(1e9)),
    "masked illegal values": text(with_illegal("-inf")),
    "empty illegal cells": text([state, *row] for state, row in enumerate(with_illegal(""))),
    "empty illegal cells without index": text([range(9), *with_illegal("")]),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_table_has_the_same_values_however_it_was_saved(file, name):
    file.write_bytes(SPELLINGS[name].encode())
    policy = load_policy(file)
    assert [policy.values(placed) for placed in STATES] == list(map(POLICY.values, STATES))


@given(st.integers(0, 10**6), st.sampled_from(",;\t |"), st.booleans(), st.booleans())
def test_any_values_survive_any_separator_header_and_index(file, seed, separator, header, index):
    generator = random.Random(seed)
    values = [[generator.gauss(0, 10.0 ** generator.randint(-8, 8)) for _ in NAMES] for _ in ROWS]
    rows = [[state] * index + row for state, row in enumerate(values)]
    file.write_text(text([["state"] * index + NAMES] * header + rows, separator))
    table = read_policy(file).table
    cells = [(state, action) for state, row in table.items() for action in row]
    assert len(cells) == 63
    assert all(table[state][action] == values[state][action] for state, action in cells)


WHOLE = [[round(value) for value in row] for row in ROWS]
REFUSALS = {
    "untrained": text([[0] * 9] * 64),
    "untrained, as every legal move there has the value -1": text([[-1] * 9] * 64),
    "63 rows of 9 .* short": text(ROWS[:-1]),
    "lines 2 to 64: 63 rows": text([range(9), *ROWS[:-1]]),
    "short, .* 5 is missing": text(INDEXED[:5] + INDEXED[6:]),
    "65 rows": text([*ROWS, ROWS[0]]),
    "transposed": text(zip(*ROWS, strict=True)),
    "state 0 .* ambiguous": text(with_cell(0, 0, ROWS[0][2])),
    "line 4: has 8 cells": text([*ROWS[:3], ROWS[3][1:], *ROWS[4:]]),
    "line 4: '5O' is not a number": text(with_cell(3, 3, "5O")),
    r"line 4 \(state 3, action 3\).*missing": text(with_cell(3, 3, "")),
    r"line 1 \(state 0, action 0\).*not finite": text(with_cell(0, 0, "nan")),
    "line 1: '1,000' is ambiguous: thousands": text(with_cell(0, 2, '"1,000"', WHOLE)),
    "line 1: '1.000' is ambiguous: thousands": text(with_cell(0, 2, "1.000", WHOLE), ";"),
    "line 1: '1,5' is ambiguous, as both": text(with_cell(0, 2, "1,5"), ";"),
    "64 rows of 18": text(ROWS).replace(".", ","),
    "header.*not those of": text([[name.replace("3", "4") for name in NAMES], *ROWS]),
    "line 1: '#REF!' is not": text(with_cell(0, 0, "#REF!")),
    "empty": "",
    "no table of numbers": text([NAMES]),
    "not UTF-8 text": "PK\3\4\0\0",
    "limit of 25,000 rows": "0\n" * 30_000,
    "limit": "0," * 1_100_000,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_table_is_refused_with_the_cause(file, cause):
    file.write_text(REFUSALS[cause])
    with pytest.raises(InputError, match=f"q_matrix.csv.*{cause}"):
        load_policy(file)


def test_a_table_takes_the_scenarios_colours_if_its_shape_fits(file):
    file.write_text(text(ROWS))
    pink = Task.of(["pink", "green", "blue"], [4, 5, 6])
    assert dict(load_policy(file, pink).plan()) == {"pink": 6, "green": 4, "blue": 5}
    with pytest.raises(InputError, match="has 125 rows of 12"):
        load_policy(file, Task.of(TASK.colors, [1, 2, 3, 4]))


def test_every_students_table_gives_the_courses_plan(shared_data):
    files = list(shared_data.glob("q_tables/*/q*matrix.*"))
    assert len(files) >= 8
    for file in files:
        assert dict(load_policy(file).plan()) == GOAL, file


def test_the_exported_files_equal_the_courses_in_value(tmp_path, shared_data):
    export_course_files(Policy(TASK, replay(TASK, {(3, 1, 2): 100.0}, 0.5)), tmp_path)
    for owner in ("TheNicGard", "samseha"):
        for name in ("action_matrix.txt", "states.txt", "actions.txt"):
            theirs = np.loadtxt(shared_data / "q_tables" / owner / name)
            np.testing.assert_array_equal(np.loadtxt(tmp_path / name), theirs)
    np.testing.assert_array_equal(
        np.loadtxt(tmp_path / "q_matrix.csv", delimiter=","),
        np.loadtxt(shared_data / "q_tables/TheNicGard/q_matrix.csv", delimiter=","),
    )


@pytest.mark.parametrize("goal", [(1,), (2,), (3,), (2, 1), (1, 5), (2, 4, 1, 3)])
def test_an_exported_table_of_any_size_reads_back(tmp_path, goal):
    task = Task.of(["red", "green", "blue", "yellow"][: len(goal)], LABELS[: max(goal)])
    policy = Policy(task, replay(task, {goal: 100.0}, 0.5))
    export_course_files(policy, tmp_path)
    assert load_policy(tmp_path / "q_matrix.csv").plan() == policy.plan()


def test_export_never_replaces_a_students_own_table(tmp_path):
    export_course_files(POLICY, tmp_path)
    export_course_files(POLICY, tmp_path)
    (tmp_path / "q_matrix.csv").write_text("mine")
    with pytest.raises(InputError, match="would be overwritten"):
        export_course_files(POLICY, tmp_path)
    assert (tmp_path / "q_matrix.csv").read_text() == "mine"


def test_a_task_too_large_for_the_courses_files_is_refused(tmp_path):
    with pytest.raises(InputError, match="at most 1,000 states"):
        export_course_files(Policy(Task.of(COLORS, LABELS), {}), tmp_path)
