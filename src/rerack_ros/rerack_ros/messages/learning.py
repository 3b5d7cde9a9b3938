"""The task, its moves and the Q table."""

from collections.abc import Iterable

from rerack_core.policy import QTable
from rerack_core.task import Move, RewardRules, Task
from rerack_interfaces import msg


def task_message(task: Task, rules: RewardRules) -> msg.Task:
    """The message that carries it."""
    return msg.Task(
        colors=task.colors, labels=task.labels, graded=rules.graded, noise=float(rules.noise)
    )


def task_of(message: msg.Task) -> tuple[Task, RewardRules]:
    """Read it from its message."""
    return Task.of(message.colors, message.labels), RewardRules(message.graded, message.noise)


def move_messages(moves: Iterable[tuple[str, int]]) -> list[msg.Move]:
    """The message that carries it."""
    return [msg.Move(color=color, block=block) for color, block in moves]


def moves_of(messages: Iterable[msg.Move]) -> list[Move]:
    """Read it from its message."""
    return [Move(message.color, message.block) for message in messages]


def table_message(table: QTable, moves_tried: int) -> msg.QTable:
    """The message that carries it."""
    cells = sorted((s, a, value) for s, row in table.items() for a, value in row.items() if value)
    states, actions, values = ([cell[part] for cell in cells] for part in range(3))
    return msg.QTable(moves_tried=moves_tried, states=states, actions=actions, values=values)
