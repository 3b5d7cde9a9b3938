"""The tree's leaves. They share the blackboard keys `belief`, `placed` and `move`."""

from collections.abc import Callable

import py_trees
from py_trees.common import Access, Status

from rerack_behaviors.routing import shortest_first
from rerack_core.policy import Policy
from rerack_core.skill import Code, Goal, SkillCall, SkillClient
from rerack_core.task import Move


class Leaf(py_trees.behaviour.Behaviour):
    """Declares its blackboard access. The namespace keeps two missions in one process apart."""

    def __init__(
        self, name: str, namespace: str, reads: tuple[str, ...] = (), writes: tuple[str, ...] = ()
    ) -> None:
        super().__init__(name)
        self.board = self.attach_blackboard_client(namespace=namespace)
        for access, keys in ((Access.READ, reads), (Access.WRITE, writes)):
            for key in keys:
                self.board.register_key(key, access)


class CallSkill(Leaf):
    """Runs any skill, in this process or through its action, and cancels it when interrupted."""

    def __init__(
        self, name: str, namespace: str, client: SkillClient, goal_for: Callable[[Move], Goal]
    ) -> None:
        super().__init__(name, namespace, reads=("move",), writes=("belief",))
        self._client = client
        self._goal_for = goal_for
        self._call: SkillCall | None = None

    def update(self) -> Status:
        if self._call is None:
            self._call = self._client.start(self._goal_for(self.board.move))
        outcome = self._call.poll()
        if outcome is None:
            self.feedback_message = self._call.feedback
            return Status.RUNNING
        self._call = None
        self.board.belief = outcome.belief or self.board.belief
        if outcome.code == Code.OK:
            self.feedback_message = outcome.message
            return Status.SUCCESS
        self.feedback_message = f"{outcome.message} ({outcome.code.name})"
        return Status.FAILURE

    def terminate(self, new_status: Status) -> None:
        if self._call is not None:
            self._call.cancel()
            self._call = None


class ChooseMove(Leaf):
    """Asks the policy for its best legal move in the current state."""

    def __init__(self, namespace: str, policy: Policy) -> None:
        super().__init__("Ask the policy", namespace, reads=("belief", "placed"), writes=("move",))
        self._policy = policy

    def update(self) -> Status:
        board = self.board
        board.move = shortest_first(self._policy, board.placed, board.belief)
        value = self._policy.values(board.placed)[board.move]
        state = self._policy.task.state(board.placed)
        self.feedback_message = f"{board.move} (state {state}, Q = {value:.3g})"
        return Status.SUCCESS


class IsHolding(Leaf):
    def __init__(self, namespace: str) -> None:
        super().__init__("Holding it?", namespace, reads=("belief", "move"))

    def update(self) -> Status:
        is_held = self.board.belief.held == self.board.move.color
        return Status.SUCCESS if is_held else Status.FAILURE


class NoteDelivery(Leaf):
    def __init__(self, namespace: str) -> None:
        super().__init__("Note the new state", namespace, reads=("move",), writes=("placed",))

    def update(self) -> Status:
        color, block = self.board.move
        self.board.placed = {**self.board.placed, color: block}
        return Status.SUCCESS
