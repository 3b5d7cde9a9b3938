from types import SimpleNamespace

import pytest
from py_trees.behaviours import Failure, Success
from py_trees.blackboard import Blackboard
from py_trees.common import Status

from rerack_behaviors.sign_verdict import sign_verdict
from rerack_core.skill import Call, Code, Gesture, Outcome


@pytest.mark.parametrize("code", [Code.OK, Code.NO_SERVER])
@pytest.mark.parametrize(
    ("mission", "word", "status"),
    [(Success, "yes", Status.SUCCESS), (Failure, "no", Status.FAILURE)],
)
def test_the_hand_signs_the_verdict_and_cannot_change_it(mission, word, status, code):
    calls = []
    hand = SimpleNamespace(start=lambda goal: calls.append(Call(goal)) or calls[-1])
    root = sign_verdict(mission("Mission"), hand, lambda: 0.0)
    root.tick_once()
    assert root.status == Status.RUNNING
    calls[0].outcome = Outcome(code)
    root.tick_once()
    assert (root.status, [call.goal for call in calls]) == (status, [Gesture((word,))])
    Blackboard.clear()
