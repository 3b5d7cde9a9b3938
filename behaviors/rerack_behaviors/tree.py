"""The mission tree: look round, then ask the policy for a move and make it, until none is left.

A failed skill is first tried again from docking. If that fails too, the robot looks round afresh
and the policy is asked again, from the state that the robot then observes.
"""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Client
from py_trees.common import Status
from py_trees.composites import Selector, Sequence
from py_trees.decorators import Decorator, FailureIsSuccess, Retry

from rerack_behaviors.call_skill import CallSkill
from rerack_behaviors.inspect_blocks import InspectUncertainBlocks
from rerack_behaviors.leaves import (
    CallFunction,
    ChooseMove,
    IsHolding,
    MayKeepLoad,
    Report,
    WeighSetback,
)
from rerack_core.policy import Policy
from rerack_core.skill import Belief, Goal, NavigateToBlock, Perceive, Pick, Place, SkillClient
from rerack_core.task import Move
from rerack_core.user_code import calling_line

LOCAL_TRIES = 2  # from docking, before the robot looks round afresh


class RepeatWhile(Decorator):
    """Runs its child again for as long as it succeeds and the condition holds. Never fails."""

    def __init__(self, name: str, child: Behaviour, condition: Callable[[], bool]) -> None:
        super().__init__(name=name, child=child)
        self._condition = condition

    def update(self) -> Status:
        status = self.decorated.status
        goes_on = status == Status.RUNNING or (status == Status.SUCCESS and self._condition())
        return Status.RUNNING if goes_on else Status.SUCCESS


class TreeParts:
    """What a tree is built from. Each method makes new behaviours.

    `policy` is the mission's, and `clock()` gives the robot's time in seconds.
    """

    def __init__(
        self, policy: Policy, client: SkillClient, clock: Callable[[], float], board: Client
    ) -> None:
        self.policy, self.clock = policy, clock
        self._client, self._board, self._namespace = client, board, board.namespace

    @property
    def belief(self) -> Belief:
        """What the robot knew when the last skill ended."""
        return self._board.belief

    @property
    def move(self) -> Move | None:
        """The move that `for_each_move` last chose."""
        return self._board.move

    def skill(self, name: str, goal: Goal | Callable[[Move], Goal]) -> CallSkill:
        """A leaf that runs a skill. A function makes the goal from the move, each time anew."""
        if isinstance(goal, type) or not (isinstance(goal, Goal) or callable(goal)):
            raise TypeError(f"{goal!r:.60} is no goal. Give one such as rerack.Pick('red')")
        leaf = self._skill(name, goal)
        leaf.defined_at = calling_line()
        return leaf

    def step(self, name: str, function: Callable[[], object]) -> Behaviour:
        """A leaf that calls a quick function. It fails on False, and shows any text returned."""
        return CallFunction(name, function)

    def stock_tree(self) -> Behaviour:
        """Rerack's whole mission."""
        return _all_of("Mission", self.look_round(), self.for_each_move(), self.report())

    def look_round(self) -> Behaviour:
        """Turns once at most, until all that the policy's plan needs is seen. Never fails."""
        needed = tuple(label for move in self.policy.plan() for label in _labels_of(move))
        return FailureIsSuccess("Survey", self._skill("Look round", Perceive(needed, stay=True)))

    def for_each_move(self, deliver: Behaviour | None = None) -> Behaviour:
        """Asks the policy for a move, and makes it or recovers, until none is left. Never fails."""
        choose = ChooseMove(self._namespace, self.policy)
        recover = FailureIsSuccess("Recover", self.recover())
        make_it = _first_of("Make it", deliver or self.deliver(), recover)
        one_move = _all_of("One move", choose, make_it)
        return RepeatWhile("While a move is left", one_move, choose.has_a_move)

    def deliver(self) -> Behaviour:
        """Makes the current move: finds both its ends, fetches the dumbbell and brings it."""
        return _all_of(
            "Deliver",
            InspectUncertainBlocks(
                "Inspect doubtful blocks", self._namespace, self._client, self.clock
            ),
            self._skill("Find both", lambda move: Perceive(_labels_of(move))),
            _first_of("Have it", IsHolding("Holding it?", self._namespace), self.fetch()),
            self.bring(),
        )

    def fetch(self) -> Behaviour:
        """Docks at the current move's dumbbell and picks it up, in two tries."""
        go = self._skill("Go to the dumbbell", lambda move: NavigateToBlock(move.color))
        pick = self._skill("Pick", lambda move: Pick(move.color))
        return _retried("Fetch", _all_of("Dock and pick", go, pick))

    def bring(self) -> Behaviour:
        """Docks at the current move's block and stands the load there, in two tries."""
        has_it = IsHolding("Still holding it?", self._namespace)
        go = self._skill("Go to the block", lambda move: NavigateToBlock(str(move.block)))
        place = self._skill("Place", lambda move: Place(move.block))
        return _retried("Bring", _all_of("Dock and place", has_it, go, place))

    def recover(self) -> Behaviour:
        """After a failed move: gives it up if it is hopeless, frees the gripper and looks round."""
        put_down = self._skill("Put it down", Place(0))
        return _all_of(
            "Start afresh",
            WeighSetback(self._namespace),
            _first_of("Free the gripper", MayKeepLoad(self._namespace), put_down),
            self._skill("Look again", Perceive()),
        )

    def report(self) -> Behaviour:
        """Succeeds if the robot has seen every dumbbell stand at its block."""
        return Report(self._namespace, self.policy, self.clock)

    def _skill(self, name: str, goal: Goal | Callable[[Move], Goal]) -> CallSkill:
        goal_for = (lambda _: goal) if isinstance(goal, Goal) else goal
        return CallSkill(name, self._namespace, self._client, self.clock, goal_for)


def find(tree: Behaviour, name: str) -> Behaviour:
    """The first behaviour of that name. `rerack tree` lists the stock tree's names."""
    for behaviour in tree.iterate():
        if behaviour.name == name:
            return behaviour
    raise LookupError(f"the tree has no {name!r}. Run 'rerack tree' for the names")


def _labels_of(move: Move) -> tuple[str, str]:
    return move.color, str(move.block)


def _all_of(name: str, *children: Behaviour) -> Behaviour:
    return Sequence(name, memory=True, children=children)


def _first_of(name: str, *children: Behaviour) -> Behaviour:
    return Selector(name, memory=True, children=children)


def _retried(name: str, child: Behaviour) -> Behaviour:
    return Retry(name, child, num_failures=LOCAL_TRIES)
