"""The mission tree: look round, then ask the policy for a move and carry it out, until done."""

import itertools
from collections.abc import Callable, Iterator

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Client
from py_trees.common import Access, Status
from py_trees.composites import Selector, Sequence
from py_trees.decorators import Repeat, Retry

from rerack_behaviors.leaves import CallSkill, ChooseMove, IsHolding, NoteDelivery
from rerack_core.geometry import Pose
from rerack_core.mission import Progress, TreeRow
from rerack_core.policy import Policy
from rerack_core.skill import Belief, Goal, NavigateToBlock, Perceive, Pick, Place, SkillClient
from rerack_core.task import Move

ATTEMPTS = 4

_mission_numbers = itertools.count(1)


def build_tree(policy: Policy, client: SkillClient, namespace: str) -> Behaviour:
    def skill(name: str, goal_for: Callable[[Move], Goal]) -> CallSkill:
        return CallSkill(name, namespace, client, goal_for)

    def sequence(name: str, *children: Behaviour) -> Sequence:
        return Sequence(name, memory=True, children=children)

    plan = policy.plan()
    everything = tuple(label for move in plan for label in (move.color, str(move.block)))
    fetch = sequence(
        "Fetch it",
        skill("Find the dumbbell", lambda move: Perceive((move.color,))),
        skill("Go to the dumbbell", lambda move: NavigateToBlock(move.color)),
        skill("Pick", lambda move: Pick(move.color)),
    )
    deliver = sequence(
        "Deliver",
        Selector("Have the dumbbell", memory=True, children=[IsHolding(namespace), fetch]),
        skill("Find the block", lambda move: Perceive((str(move.block),))),
        skill("Go to the block", lambda move: NavigateToBlock(str(move.block))),
        skill("Place", lambda move: Place(move.block)),
    )
    step = sequence(
        "One move",
        ChooseMove(namespace, policy),
        Retry("Until delivered", deliver, num_failures=ATTEMPTS),
        NoteDelivery(namespace),
    )
    return sequence(
        "Mission",
        skill("Find everything", lambda _: Perceive(everything)),
        Repeat("For each dumbbell", step, num_success=len(plan)),
    )


class Mission:
    """Ticks the tree and reports on it. `clock` gives the robot's time in seconds."""

    def __init__(self, policy: Policy, client: SkillClient, clock: Callable[[], float]) -> None:
        namespace = f"mission_{next(_mission_numbers)}"
        self._board = Client(name="Mission", namespace=namespace)
        for key, value in {"belief": Belief(Pose(), ()), "placed": {}, "move": None}.items():
            self._board.register_key(key, Access.WRITE)
            self._board.set(key, value)
        self.root = build_tree(policy, client, namespace)
        self._clock = clock
        self._start_s: float | None = None
        self._failures: list[str] = []

    def tick(self) -> Progress:
        if self._start_s is None:
            self._start_s = self._clock()
        for behaviour in self.root.tick():
            if isinstance(behaviour, CallSkill) and behaviour.status == Status.FAILURE:
                self._failures.append(f"{behaviour.name}: {behaviour.feedback_message}")
        has_failed = self.root.status == Status.FAILURE
        return Progress(
            robot_time_s=self._clock() - self._start_s,
            rows=tuple(_rows(self.root, 0)),
            recoveries=len(self._failures) - has_failed,
            failure=self._failures[-1] if has_failed else "",
        )

    def halt(self) -> None:
        """Cancel the running skill."""
        self.root.stop(Status.INVALID)


def _rows(behaviour: Behaviour, depth: int) -> Iterator[TreeRow]:
    yield TreeRow(depth, behaviour.name, behaviour.status.name, behaviour.feedback_message)
    for child in behaviour.children:
        yield from _rows(child, depth + 1)
