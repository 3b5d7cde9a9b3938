"""An example tree: it runs a mission, then has the hand sign yes or no for its verdict."""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.composites import Selector, Sequence
from py_trees.decorators import FailureIsSuccess, SuccessIsFailure

from rerack_behaviors.board import open_board
from rerack_behaviors.call_skill import CallSkill
from rerack_core.skill import Gesture, SkillClient


def sign_verdict(
    mission: Behaviour, hand: SkillClient, clock: Callable[[], float], namespace: str = "hand"
) -> Behaviour:
    """Ends as the mission did, even if the hand fails."""
    # A board of its own: a fatal setback on the mission's would keep the hand from saying no.
    open_board(namespace)

    def sign(word: str) -> Behaviour:
        return CallSkill(f"Sign {word}", namespace, hand, clock, lambda _: Gesture((word,)))

    succeed = Sequence("Succeed", True, [mission, FailureIsSuccess("Say so", sign("yes"))])
    return Selector("Sign the verdict", True, [succeed, SuccessIsFailure("Admit it", sign("no"))])
