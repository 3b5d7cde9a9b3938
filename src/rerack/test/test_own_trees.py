"""A user's own file of a tree and skills, from the command line and from Python."""

import json
from pathlib import Path

import pytest
from py_trees.composites import Sequence

import rerack
from rerack_cli.main import main

HEAD = """\
import dataclasses, py_trees, rerack
from py_trees.decorators import FailureIsSuccess, Retry
@dataclasses.dataclass(frozen=True)
class Go(rerack.Goal):
    speed: float = 0.2
def mission(parts):
    return parts.skill("Go", Go())
@rerack.skill(Go)
def go(robot, goal):
    yield rerack.Command(angular_rad_s=goal.speed)
"""
LINE = len(HEAD.splitlines())


@pytest.fixture
def command(small, capsys):
    def run(*words):
        status = main([*words, "--json"])
        out, err = capsys.readouterr()
        assert "Traceback" not in err
        return status, json.loads(out) if out else err

    return run


def said_by(report, name):
    return next(row.feedback for row in report.progress.rows if row.name == name)


def test_the_bow_extends_the_stock_tree(small, examples):
    report = rerack.run(small, tree=f"{examples}/bow.py:bowing")
    assert (report.verdict.success, report.progress.succeeded) == (True, True)
    assert said_by(report, "Take a bow") == "bowed 2 times"


def test_the_gentle_pick_replaces_the_stock_one(small, examples):
    report = rerack.run(small, tree=f"{examples}/gentle_pick.py:mission")
    assert (report.verdict.success, report.progress.recoveries) == (True, 0)
    assert said_by(report, "Pick") == "gently holds the pink dumbbell"


def test_the_patrol_reports_what_it_saw(small, examples):
    report = rerack.run(small, tree=f"{examples}/patrol.py:patrol")
    assert (report.progress.succeeded, report.verdict.collisions) == (True, 0)
    assert "5 at 2.2, 0.9; pink at 0.7, " in said_by(report, "Report")


def test_a_tree_from_the_parts_recovers_from_a_failure_of_its_own(small):
    answers = [False, True]

    def build(parts):
        agree = parts.step("Agree?", lambda: answers.pop(0))
        deliver = Sequence("Mine", True, [agree, parts.fetch(), parts.bring()])
        return Sequence(
            "Root", True, [parts.look_round(), parts.for_each_move(deliver), parts.report()]
        )

    assert rerack.run(small, tree=build).verdict.success
    assert not answers


@pytest.mark.parametrize(
    ("more", "status", "line", "words"),
    [
        ("def broken(:", 2, 1, "SyntaxError"),
        ("import absent_library", 2, 1, "absent_library"),
        ("raise SystemExit", 2, 1, "SystemExit"),
        ("def mission(parts): pass", 2, 1, "Return the tree's root"),
        ("def mission(): pass", 2, 1, "takes 0 positional"),
        ("def mission(parts):\n  rerack.find(parts.stock_tree(), 'x')", 2, 2, "has no 'x'"),
        ("def mission(parts):\n  return parts.skill('Go', Go)", 2, 2, "is no goal"),
        ("rerack.skill(lambda robot, goal: None)", 2, 1, "rerack.Goal"),
        ("@rerack.skill(Go)\ndef other(robot, goal): pass", 2, 1, "serves Go too"),
        ("    print('noise', undefined)", 1, 1, "NameError"),
        ("    print('noise')\n    yield rerack.stow(robot)", 1, 2, "yield from"),
        ("    yield rerack.Command(float('nan'))", 1, 1, "finite"),
        ("    yield from rerack.turn(robot, 'left')", 1, 1, "TypeError"),
        ("def mission(parts):\n  return parts.skill('Go', Go('fast'))", 1, 2, "speed"),
        ("def mission(parts):\n  return parts.skill('P', rerack.Pick('teal'))", 1, 2, "teal"),
        ("def mission(parts):\n  return parts.skill('P', lambda move: move.color)", 1, 2, "color"),
        ("def mission(parts):\n  return parts.step('Count', lambda: 1 / 0)", 1, 2, "Zero"),
        (
            "    1 / 0\ndef mission(p): return FailureIsSuccess('F', p.skill('G', Go()))",
            1,
            1,
            "Zero",
        ),
        ("    1 / 0\ndef mission(p): return Retry('R', p.skill('G', Go()), 10**9)", 1, 1, "Zero"),
        (
            "class Mine(py_trees.behaviour.Behaviour):\n  def update(self): pass\n"
            "def mission(parts): return Mine('Mine')",
            1,
            2,
            "Status",
        ),
    ],
)
def test_a_mistake_gives_its_own_file_and_line(command, more, status, line, words):
    Path("mine.py").write_text(HEAD + more)
    found, said = command("run", "small.yaml", "--tree", "mine.py:mission")
    if found == 1:
        assert not said["tree_success"]
        assert said["robot_time_s"] < 2
        said = said["reason"]
    assert found == status
    assert f"mine.py, line {LINE + line}: " in said
    assert words in said


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mine.py", "FILE.py:FUNCTION"),
        ("mine.py:other", "no function"),
        ("no.py:f", "Check the path"),
    ],
)
def test_a_wrong_name_is_explained(command, name, words):
    Path("mine.py").write_text(HEAD)
    status, said = command("tree", "--tree", name)
    assert (status, words in said) == (2, True)


def test_the_benchmark_scores_a_users_work_apart_from_ours(command):
    Path("mine.py").write_text(HEAD)
    rerack.save_policy(rerack.learn(rerack.load_scenario()), "policy.json")
    own = "--tree", "mine.py:mission", "--policy", "policy.json"
    status, summary = command("bench", "mission", "--worlds", "1", "--jobs", "1", *own)
    assert (status, summary["success_rate"], summary["false_successes"]) == (0, 0, 1)
    assert "-own-" in summary["troubled"][0]["replay"]
    assert " ".join(own) in summary["troubled"][0]["replay"]
