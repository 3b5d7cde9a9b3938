"""Writes a policy and its task as the four files that the course's code reads."""

from collections.abc import Iterable
from pathlib import Path

from rerack_core.errors import InputError
from rerack_core.files import FileKind, replacing
from rerack_core.policy import Policy
from rerack_core.task import Task, is_reachable

# The action matrix grows with the square of this.
LIMIT_STATES = 1000
COURSE_FILE = FileKind.starting("a table of numbers", rb"-?\d")


def check_exportable(task: Task, folder: Path) -> None:
    """Call it before learning. Raises InputError if the export would be refused."""
    if task.state_count > LIMIT_STATES:
        raise InputError(
            f"{folder}: the course's files hold at most {LIMIT_STATES:,} states, and {task} has "
            f"{task.state_count:,}. Save a policy with -o instead."
        )


def export_course_files(policy: Policy, folder: Path) -> None:
    """Raises InputError rather than replace other content, which may be a student's own table."""
    check_exportable(policy.task, folder)
    texts = {folder / name: text for name, text in _course_files(policy).items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [
            path for path in texts if path.exists() and path.read_bytes() != texts[path].encode()
        ]
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}. Name a folder to write in.") from error
    if taken:
        raise InputError(f"{taken[0]}: would be overwritten. Remove it, or name another folder.")
    for path, text in texts.items():
        with replacing(path, COURSE_FILE) as scratch:
            scratch.write_text(text)


def _course_files(policy: Policy) -> dict[str, str]:
    task = policy.task
    states, actions = range(task.state_count), range(task.action_count)
    blocks, base = len(task.labels), len(task.labels) + 1
    return {
        "q_matrix.csv": _text(
            ([policy.table.get(s, {}).get(a, 0.0) for a in actions] for s in states), ","
        ),
        "action_matrix.txt": _text(_actions_by_next_state(task, state) for state in states),
        "states.txt": _text([s // base**i % base for i in range(len(task.colors))] for s in states),
        "actions.txt": _text([action // blocks, action % blocks + 1] for action in actions),
    }


def _actions_by_next_state(task: Task, state: int) -> list[int]:
    placed, row = task.placed(state), [-1] * task.state_count
    if is_reachable(placed):
        for move in task.legal_moves(placed):
            row[task.state(move.after(placed))] = task.action(move)
    return row


def _text(rows: Iterable[Iterable[float]], separator: str = " ") -> str:
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)
