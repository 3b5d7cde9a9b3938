"""The mission tree: look round, then ask the policy for a move and make it, until none is left.

A failed skill is first tried again from docking. If that fails too, the robot looks round afresh
and the policy is asked again, from the state that the robot then observes.
"""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence
from py_trees.decorators import Decorator, FailureIsSuccess, Retry

from rerack_behaviors.call_skill import CallSkill
from rerack_behaviors.doubts import InspectDoubts
from rerack_behaviors.leaves import ChooseMove, IsHolding, MayKeepLoad, Report, WeighSetback
from rerack_core.policy import Policy
from rerack_core.skill import Goal, NavigateToBlock, Perceive, Pick, Place, SkillClient
from rerack_core.task import Move

LOCAL_TRIES = 2


class RepeatWhile(Decorator):
    """Runs its child again for as long as it succeeds and the condition holds. Never fails."""

    def __init__(self, name: str, child: Behaviour, condition: Callable[[], bool]) -> None:
        super().__init__(name, child)
        self._condition = condition

    def update(self) -> Status:
        status = self.decorated.status
        goes_on = status == Status.RUNNING or (status == Status.SUCCESS and self._condition())
        return Status.RUNNING if goes_on else Status.SUCCESS


def build_tree(
    policy: Policy, client: SkillClient, clock: Callable[[], float], namespace: str
) -> Behaviour:
    def skill(name: str, goal_for: Callable[[Move], Goal]) -> Behaviour:
        return CallSkill(name, namespace, client, clock, goal_for)

    pick_up = _all_of(
        "Dock and pick",
        skill("Go to the dumbbell", lambda move: NavigateToBlock(move.color)),
        skill("Pick", lambda move: Pick(move.color)),
    )
    set_down = _all_of(
        "Dock and place",
        IsHolding("Still holding it?", namespace),
        skill("Go to the block", lambda move: NavigateToBlock(str(move.block))),
        skill("Place", lambda move: Place(move.block)),
    )
    deliver = _all_of(
        "Deliver",
        InspectDoubts("Inspect doubtful blocks", namespace, client, clock),
        skill("Find both", lambda move: Perceive((move.color, str(move.block)))),
        _first_of("Have it", IsHolding("Holding it?", namespace), _retried("Fetch", pick_up)),
        _retried("Bring", set_down),
    )
    recover = _all_of(
        "Start afresh",
        WeighSetback(namespace),
        _first_of(
            "Free the gripper", MayKeepLoad(namespace), skill("Put it down", lambda _: Place(0))
        ),
        skill("Look again", lambda _: Perceive()),
    )
    choose = ChooseMove(namespace, policy)
    one_move = _all_of(
        "One move",
        choose,
        _first_of("Make it", deliver, FailureIsSuccess("Recover", recover)),
    )
    everything = tuple(label for move in policy.plan() for label in (move.color, str(move.block)))
    return _all_of(
        "Mission",
        FailureIsSuccess("Survey", skill("Look round", lambda _: Perceive(everything, stay=True))),
        RepeatWhile("While a move is left", one_move, choose.has_a_move),
        Report(namespace, policy, clock),
    )


def _all_of(name: str, *children: Behaviour) -> Behaviour:
    return Sequence(name, memory=True, children=children)


def _first_of(name: str, *children: Behaviour) -> Behaviour:
    return Selector(name, memory=True, children=children)


def _retried(name: str, child: Behaviour) -> Behaviour:
    return Retry(name, child, num_failures=LOCAL_TRIES)
