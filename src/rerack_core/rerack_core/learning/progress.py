"""Saves what a learner has seen, after any move, and brings the learner back from it."""

from dataclasses import asdict
from pathlib import Path

from rerack_core.files import read_bytes, replacing
from rerack_core.formats import Format
from rerack_core.learning.learner import Learner
from rerack_core.learning.methods import make_learner
from rerack_core.learning.settings import Settings
from rerack_core.policy_files import task_of
from rerack_core.task import RewardRules, Task

PROGRESS = Format("rerack-progress", 1, "a learner's progress")
LIMIT_BYTES = 160_000_000  # holds the longest run that the limit on moves allows
REMEDY = "Move the file away to learn from the start."


def save_progress(learner: Learner, path: Path | str) -> None:
    """With its settings, and every move and reward so far."""
    text = PROGRESS.text(
        **asdict(learner.task),
        reward=asdict(learner.rules),
        settings=asdict(learner.settings),
        actions=learner.actions,
        rewards=learner.rewards,
    )
    with replacing(Path(path), PROGRESS.kind) as scratch:
        scratch.write_text(text)


def load_progress(path: Path | str, task: Task, rules: RewardRules) -> Learner:
    """The learner as it was, with the settings it had. Raises InputError."""
    path = Path(path)
    document = PROGRESS.parse(path, read_bytes(path, LIMIT_BYTES), REMEDY)
    if (saved := task_of(document)) != task:
        document.fail("colors, labels", f"saved for {saved}, but the scenario has {task}")
    if document.get("reward", dict) != asdict(rules):
        document.fail("reward", "saved under other reward rules than the scenario's")
    try:
        learner = make_learner(task, rules, Settings(**document.get("settings", dict)))
    except (TypeError, ValueError) as error:
        document.fail("settings", str(error))
    try:
        learner.relive(
            zip(document.get("actions", list), document.get("rewards", list), strict=True)
        )
    except (TypeError, ValueError, OverflowError) as error:
        document.fail("actions, rewards", str(error))
    return learner
