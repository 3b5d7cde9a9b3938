import json
import subprocess
import sys

import pytest

from rerack_core.errors import InputError
from rerack_core.learning.replay import replay
from rerack_core.policy import Policy, save_policy
from rerack_core.policy_files import load_policy
from rerack_core.props import COLORS, LABELS
from rerack_core.task import Move, Task

TASK = Task.of(["red", "green", "blue"], [1, 2, 3])
POLICY = Policy(TASK, replay(TASK, {(3, 1, 2): 100.0}, 0.5))
VERSION_1 = (
    '{"format": "rerack-policy", "version": 1, "colors": ["red", "green", "blue"], '
    '"labels": [1, 2, 3], "q": {"0": {"2": 25.0, "3": 25.0, "7": 25.0}, '
    '"3": {"3": 50.0, "7": 50.0}, "4": {"2": 50.0, "7": 50.0}, "7": {"7": 100.0}, '
    '"32": {"2": 50.0, "3": 50.0}, "35": {"3": 100.0}, "36": {"2": 100.0}}}'
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "policy.json"


def test_every_order_of_the_goals_moves_is_equally_good():
    assert POLICY.best_moves({}) == [Move("red", 3), Move("green", 1), Move("blue", 2)]
    assert POLICY.best_moves({"blue": 2}) == [Move("red", 3), Move("green", 1)]
    assert POLICY.best_moves({"red": 3, "green": 1, "blue": 2}) == []


def test_the_tree_can_import_a_policy_without_the_scenario():
    code = "import sys, rerack_core.policy; sys.exit('rerack_core.scenario' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_version_1_loads(file, encoding):
    file.write_text(VERSION_1, encoding)
    assert load_policy(file, TASK) == POLICY


def test_the_largest_policy_is_small_and_loads_whole(file):
    task = Task.of(COLORS, LABELS)
    policy = Policy(task, replay(task, {(9, 1, 8, 2, 7, 3, 6): 100.0}, 0.9))
    save_policy(policy, file)
    assert file.stat().st_size < 20_000
    assert load_policy(file, task) == policy


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, r"\(version\).*Upgrade"),
        ({"version": "1"}, r"\(version\): expected int"),
        ({"format": "other"}, r"\(format\)"),
        ({"colors": ["red", "blue", "green"]}, r"\(colors\).*in that order"),
        ({"colors": ["red", "green", "teal"]}, r"\(colors\)"),
        ({"labels": [1, 2]}, r"\(labels\): fewer blocks"),
        ({"labels": [1, 2, 4]}, "learned for .* 1, 2, 4, but the scenario has .* 1, 2, 3"),
        ({"q": {}}, "untrained"),
        ({"q": {"3": {"3": 50}}}, r"state 0 \(the start\): untrained"),
        ({"q": {"0": {"2": 25}}}, r"state 3 \(red at 3\): untrained"),
        ({"q": replay(TASK, {(3, 1, 2): 100, (3, 2, 1): 100}, 0.5)}, "state 0 .*: ambiguous"),
        ({"q": {"64": {}}}, r"\(q\): '64' is not a number from 0 to 63"),
        ({"q": {"0": {"9": 1}}}, r"\(q.0\): '9'"),
        ({"q": {"0": [1]}}, r"\(q.0\)"),
        ({"q": {"0": {"2": float("nan")}}}, r"\(q.0.2\): nan is not a finite"),
        ({"q": {"0": {"2": 10**400}}}, r"\(q.0.2\)"),
        ({"q": {"3": {"0": 1}}}, r"\(q.3.0\): red to block 1 is illegal"),
    ],
)
def test_a_bad_policy_is_refused_with_its_place(file, change, message):
    file.write_text(json.dumps(json.loads(VERSION_1) | change))
    with pytest.raises(InputError, match=f"policy.json.*{message}"):
        load_policy(file, TASK)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION_1[:150], "line 1, column .*rerack learn"),
        (VERSION_1.replace('"36"', '"35"'), "given twice"),
        ('{"q":' * 100_000, "not readable"),
    ],
    ids=["cut", "repeated", "nested"],
)
def test_a_broken_policy_is_refused(file, text, message):
    file.write_text(text)
    with pytest.raises(InputError, match=message):
        load_policy(file)
