"""Loads a policy or a student's Q table, and checks it before any robot moves."""

import sys
from pathlib import Path
from typing import Any

from rerack_core.course.q_table import BINARY, read_q_table
from rerack_core.documents import Document
from rerack_core.errors import InputError
from rerack_core.files import read_bytes
from rerack_core.policy import LIMIT_BYTES, POLICY, Policy
from rerack_core.props import COLORS, LABELS
from rerack_core.task import Move, Placed, Task


def load_policy(path: Path, task: Task | None = None) -> Policy:
    """A policy that fits `task` and has one outcome however ties are broken. Raises InputError."""
    policy = read_policy(path, task)
    outcome = dict(policy.plan())
    for placed, move in policy.strays(outcome):
        raise InputError(f"{path}, {_indecision(policy, placed, move, outcome)}")
    return policy


def read_policy(path: Path, task: Task | None = None) -> Policy:
    """As `load_policy`, but it may be ambiguous or trained only in part."""
    path = Path(path)
    content = read_bytes(path, LIMIT_BYTES)
    if not content.strip():
        raise InputError(f"{path}: the file is empty. Check that it was saved.")
    is_json = b"{" in content[:16] or (path.suffix.lower() == ".json" and b"[" not in content[:16])
    is_json &= not BINARY.match(content)
    policy = (_read_own_format if is_json else read_q_table)(path, content, task)
    if not any(any(row.values()) for row in policy.table.values()):
        raise InputError(
            f"{path}: untrained, as every legal move has the value 0. Train until the reward has "
            "reached the start state, and save the table after training."
        )
    return policy


def describe_state(task: Task, placed: Placed) -> str:
    """Such as 'state 3 (red at 3)'."""
    where = ", ".join(f"{color} at {label}" for color, label in placed.items())
    return f"state {task.state(placed)} ({where or 'the start'})"


def task_of(document: Document) -> Task:
    """The task that a policy or a learner's progress names. Raises InputError."""

    def some_of(key: str, known: list[Any]) -> tuple[Any, ...]:
        # Their order numbers the states and actions, so it cannot be mended by sorting.
        given = document.get(key, list)
        chosen = [item for item in known if item in given]
        if not given or given != chosen:
            document.fail(key, f"expected some of {', '.join(map(str, known))}, in that order")
        return tuple(chosen)

    colors, labels = some_of("colors", list(COLORS)), some_of("labels", list(LABELS))
    if len(labels) < len(colors):
        document.fail("labels", "fewer blocks than dumbbells")
    return Task(colors, labels)


def _indecision(policy: Policy, placed: Placed, move: Move, outcome: Placed) -> str:
    place, values = describe_state(policy.task, placed), policy.values(placed)
    if len(values) > 1 and len(set(values.values())) == 1:
        return (
            f"{place}: untrained, as every legal move there has the value {values[move]:g}. "
            "Train for longer."
        )
    plan = ", ".join(str(Move(*item)) for item in outcome.items())
    return (
        f"{place}: ambiguous. Equally good moves lead both to {move} and to the plan {plan}. "
        "Train for longer, or save the values with more decimals."
    )


def _read_own_format(path: Path, content: bytes, task: Task | None) -> Policy:
    document = POLICY.parse(path, content, "Write it again with `rerack learn -o FILE`.")
    own_task = task_of(document)
    if task not in (None, own_task):
        raise InputError(
            f"{path} (colors, labels): learned for {own_task}, but the scenario has {task}. "
            "Learn one for it with `rerack learn SCENARIO -o FILE`."
        )
    return Policy(own_task, _read_table(document, own_task))


def _read_table(document: Document, task: Task) -> dict[int, dict[int, float]]:
    def index(place: str, key: str, count: int) -> int:
        if not (key.isdecimal() and len(key) < 10 and key == str(int(key)) and int(key) < count):
            document.fail(place, f"{key!r:.40} is not a number from 0 to {count - 1}")
        return int(key)

    table: dict[int, dict[int, float]] = {}
    for state_key, row in document.get("q", dict).items():
        state = index("q", state_key, task.state_count)
        if not isinstance(row, dict):
            document.fail(f"q.{state}", "expected values by action")
        placed, table[state] = task.placed(state), {}
        for action_key, value in row.items():
            action = index(f"q.{state}", action_key, task.action_count)
            if type(value) not in (int, float) or not abs(value) <= sys.float_info.max:
                document.fail(f"q.{state}.{action}", f"{value!r:.40} is not a finite number")
            if not task.move(action).is_legal(placed):
                document.fail(f"q.{state}.{action}", f"{task.move(action)} is illegal there")
            table[state][action] = float(value)
    return table
