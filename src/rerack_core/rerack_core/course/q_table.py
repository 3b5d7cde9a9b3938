"""Reads a student's Q table: a row for each state and a column for each action."""

import math
import re
from pathlib import Path

from rerack_core.course.q_grid import MOVE_HEADING, Grid, numbering, read_grid
from rerack_core.errors import InputError
from rerack_core.policy import Policy
from rerack_core.props import COLORS, LABELS
from rerack_core.task import Move, Task, is_reachable

LIMIT_BYTES = 2_000_000
# A .npy file, an .npz file, which unlike a spreadsheet's zip starts with one, or a pickle.
BINARY = re.compile(rb"\x93NUMPY|PK.{28,300}?\.npy|\x80[\x02-\x05]", re.DOTALL)
# A table does not say what its columns mean. Pink only ever stands in for red.
USUAL_COLORS = [color for color in COLORS if color != "pink"]
USUAL_TASKS = [
    Task.of(USUAL_COLORS[:dumbbells], LABELS[:blocks])
    for dumbbells in range(1, len(USUAL_COLORS) + 1)
    for blocks in range(dumbbells, len(LABELS) + 1)
]
COURSE_TASK = Task.of(USUAL_COLORS[:3], LABELS[:3])


def read_q_table(path: Path, content: bytes, task: Task | None) -> Policy:
    """Without `task`, the table's shape decides it. Values on illegal moves are dropped."""
    if len(content) > LIMIT_BYTES:
        raise InputError(
            f"{path}: larger than a Q table's limit of {LIMIT_BYTES:,} bytes. Check that it is "
            "the right file, or save it with fewer decimals."
        )
    grid = (_read_array if BINARY.match(content) else read_grid)(path, content)
    task = _task_of(grid, task)
    columns = {action: column for column, action in enumerate(_actions(grid, task))}
    table: dict[int, dict[int, float]] = {}
    for state, row in enumerate(grid.values):
        placed = task.placed(state)
        if not is_reachable(placed):
            continue
        for move in task.legal_moves(placed):
            action = task.action(move)
            value = row[columns[action]]
            if not math.isfinite(value):
                raise InputError(
                    f"{grid.place(state)} (state {state}, action {action}): {move} is legal "
                    "there, but its value is missing or not finite. Give it a number."
                )
            table.setdefault(state, {})[action] = value
    return Policy(task, table)


def _read_array(path: Path, content: bytes) -> Grid:
    from rerack_core.archives import parse_arrays  # a table in text needs no NumPy

    remedy = "Save it with numpy.save(FILE, numpy.array(table, float)), a row for each state."
    complaint = f"damaged, or holds pickled objects, which Rerack never loads. {remedy}"
    arrays = list(parse_arrays(path, content, LIMIT_BYTES, complaint).values())
    if len(arrays) != 1:
        raise InputError(f"{path}: holds {len(arrays)} arrays, and not one Q table. {remedy}")
    (table,) = arrays
    if table.ndim != 2 or table.dtype.kind not in "iuf" or not table.size:
        found = f"{table.dtype!s:.40} in the shape {table.shape}"
        raise InputError(f"{path}: holds {found}, and not a table of numbers. {remedy}")
    return Grid(path, [], [], table.astype(float).tolist())


def _shape(task: Task) -> tuple[int, int]:
    return task.state_count, task.action_count


def _task_of(grid: Grid, given: Task | None) -> Task:
    rows, columns = shape = len(grid.values), len(grid.values[0])
    for task in [given] if given else USUAL_TASKS:
        if _shape(task) == shape:
            return task
    task = given or COURSE_TASK
    states, actions = _shape(task)
    if shape == (actions, states):
        cause = "It is transposed: save it with a row for each state."
    elif shape in ((states, states), (states, len(task.colors)), (actions, 2)):
        cause = "It looks like action_matrix.txt, states.txt or actions.txt: give the Q table."
    elif rows < states and columns == actions:
        cause = "It is short: save a row for every state, reachable or not."
    else:
        cause = "Check that it is this task's Q table, with no rows or columns added or lost."
    raise InputError(
        f"{grid.place()}: {rows} rows of {columns} values, but a Q table for {task} has {states} "
        f"rows of {actions}. {cause}"
    )


def _actions(grid: Grid, task: Task) -> list[int]:
    """Each column's action. A header that names moves or numbers actions decides the order."""
    in_order = list(range(task.action_count))
    headings = [heading.lower() for heading in grid.headings[-task.action_count :]]
    if len(headings) < task.action_count:
        return in_order
    named = [
        Move(match[1], int(match[2]))
        for heading in headings
        if (match := MOVE_HEADING.fullmatch(heading))
    ]
    if len(named) < len(headings):
        return numbering(headings) or in_order
    if set(named) != set(task.legal_moves({})):
        raise InputError(
            f"{grid.file} (header): its moves are not those of {task}. Mend the header, or name "
            "the table's scenario."
        )
    return [task.action(move) for move in named]
