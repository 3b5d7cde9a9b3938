"""The supervisor's decisions, against a scripted graph."""

from types import SimpleNamespace

import pytest

from rerack_bringup import supervisor
from rerack_core.errors import MissingPartError
from rerack_core.mission import Progress, TreeRow, Verdict

PLACED = Verdict(True, "every dumbbell is placed at its goal", 0, {})
MISPLACED = Verdict(False, "red is not at block 3", 0, {})


def tree(status, time_s=1.0):
    return {"progress": Progress(time_s, (TreeRow(0, "Mission", status, ""),), 0, "")}


class Script:
    """An observer that takes on one set of values each time that it listens."""

    progress = verdict = None
    progress_s = verdict_s = 0.0

    def __init__(self, *steps):
        self.steps = list(steps)

    def listen(self, _):
        vars(self).update(self.steps.pop(0) if self.steps else {})

    def request_start(self):
        assert self.verdict, "started before the referee was watching"


def processes(ended=(), output=""):
    return SimpleNamespace(ended=lambda: dict(ended), output=lambda _: output)


@pytest.fixture(autouse=True)
def short_deadlines(monkeypatch):
    monkeypatch.setattr(supervisor, "START_TIMEOUT_S", 0.3)
    monkeypatch.setattr(supervisor, "SILENCE_TIMEOUT_S", 0.3)


def test_the_verdict_is_one_given_after_the_tree_has_finished():
    later = {"verdict": MISPLACED, "verdict_s": 1.0}
    script = Script({"verdict": PLACED}, tree("RUNNING"), tree("SUCCESS"), later)
    assert supervisor.supervise(script, processes())[0] == MISPLACED


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([], "the referee had no poses"),
        ([{"verdict": PLACED}], "the tree did not start"),
        ([{"verdict": PLACED}, tree("RUNNING")], "Gazebo's clock stood still"),
        ([{"verdict": PLACED}, tree("RUNNING"), {"verdict_s": 9.0}], "the tree was silent"),
        ([{"verdict": PLACED}, tree("RUNNING", time_s=1e6)], "the tree had not finished"),
        ([{"verdict": PLACED}, tree("SUCCESS")], "the referee was silent"),
    ],
)
def test_every_failure_names_its_cause(steps, reason):
    verdict, _ = supervisor.supervise(Script(*steps), processes())
    assert not verdict.success
    assert reason in verdict.reason


def test_a_crash_is_named_with_its_last_words():
    verdict, _ = supervisor.supervise(Script(), processes({"skills": 1}, "Traceback\nKeyError\n"))
    assert verdict.reason == "the skills process ended with status 1: KeyError"


def test_a_node_that_lacks_a_part_passes_on_its_remedy():
    with pytest.raises(MissingPartError, match="pip install easyocr"):
        supervisor.supervise(Script(), processes({"skills": 2}, "Run 'pip install easyocr'.\n"))
