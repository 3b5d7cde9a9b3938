"""The leaves that decide."""

import inspect
from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from rerack_behaviors.board import Leaf
from rerack_behaviors.situation import Situation
from rerack_core.mission import NO_DECISION, Decision
from rerack_core.policy import Policy
from rerack_core.props import COURSE_PROPS
from rerack_core.skill import Code, Perceive

ATTEMPTS_PER_MOVE = 4  # then it is given up, so that the other moves are still made
# A heavy dumbbell can still rock when Place ends, by too little for any sensor to tell.
SETTLE_S = 1.0


def _status(is_true: object) -> Status:
    return Status.SUCCESS if is_true else Status.FAILURE


class ChooseMove(Leaf):
    """Asks the policy for its best legal move in the observed state. Fails when none is left."""

    def __init__(self, namespace: str, policy: Policy) -> None:
        writes = ("move", "attempts", "given_up")
        super().__init__("Ask the policy", namespace, ("belief", "setback"), writes)
        self.decision = NO_DECISION
        self._policy = policy

    def has_a_move(self) -> bool:
        """Whether a dumbbell is neither delivered nor given up."""
        situation = Situation(self._policy, self.board.belief)
        return len({*situation.placed(), *self.board.given_up}) < len(self._policy.task.colors)

    def update(self) -> Status:
        board = self.board
        if board.setback and board.setback.is_fatal:
            return Status.FAILURE
        situation = Situation(self._policy, board.belief)
        while move := situation.next_move(board.given_up, board.attempts):
            attempts = board.attempts.get(move.color, 0)
            if attempts < ATTEMPTS_PER_MOVE:
                board.move, board.attempts = move, {**board.attempts, move.color: attempts + 1}
                placed = situation.placed()
                state, value = self._policy.task.state(placed), self._policy.values(placed)[move]
                self.decision = Decision(state, move)
                self.feedback_message = f"{move} (state {state}, Q = {value:.3g})"
                return Status.SUCCESS
            board.given_up = {**board.given_up, move.color: "it did not stay at its block"}
        self.feedback_message = "no move is left"
        return Status.FAILURE


class CallFunction(Behaviour):
    """Fails if the function returns False, and otherwise succeeds. Text becomes its feedback."""

    def __init__(self, name: str, function: Callable[[], object]) -> None:
        if not callable(function):
            raise TypeError(f"{function!r:.40} is no function. Leave out the brackets after it")
        super().__init__(name)
        self._function = function

    def update(self) -> Status:
        result = self._function()
        if inspect.isgenerator(result):
            raise TypeError(f"the step {self.name!r} yields. Only a skill can move the robot")
        self.feedback_message = result if isinstance(result, str) else ""
        return _status(result is None or isinstance(result, str) or result)


class IsHolding(Leaf):
    """Succeeds while the robot holds the current move's dumbbell."""

    def __init__(self, name: str, namespace: str) -> None:
        super().__init__(name, namespace, reads=("belief", "move"))

    def update(self) -> Status:
        return _status(self.board.belief.held == self.board.move.color)


class WeighSetback(Leaf):
    """Gives a move up when a whole search has failed, or its attempts are spent."""

    def __init__(self, namespace: str) -> None:
        reads = ("move", "setback", "attempts")
        super().__init__("Weigh the setback", namespace, reads, writes=("given_up",))
        self._weighed: object = None

    def update(self) -> Status:
        board = self.board
        color, setback = board.move.color, None if board.setback is self._weighed else board.setback
        self._weighed = board.setback
        # With no new one, one of a user's own leaves has failed.
        is_hopeless = (
            setback and isinstance(setback.goal, Perceive) and setback.code != Code.BLOCKED
        )
        if is_hopeless or board.attempts[color] >= ATTEMPTS_PER_MOVE:
            board.given_up = {**board.given_up, color: str(setback or "a leaf kept failing")}
        verb = "gives up" if color in board.given_up else "will try again with"
        self.feedback_message = f"{verb} {color}"
        return Status.SUCCESS


class MayKeepLoad(Leaf):
    """Fails when the robot holds a dumbbell that it has failed twice, or for good, to deliver."""

    def __init__(self, namespace: str) -> None:
        super().__init__("Nothing to put down?", namespace, ("belief", "attempts", "given_up"))

    def update(self) -> Status:
        held = self.board.belief.held
        return _status(held not in self.board.given_up and self.board.attempts.get(held, 0) < 2)


class Report(Leaf):
    """Succeeds only if every dumbbell has been observed at its block, and names those that lack."""

    def __init__(self, namespace: str, policy: Policy, clock: Callable[[], float]) -> None:
        super().__init__("All delivered?", namespace, reads=("belief", "setback", "given_up"))
        self._policy, self._clock = policy, clock
        self._settled_s = 0.0

    def initialise(self) -> None:
        self._settled_s = self._clock() + SETTLE_S

    def update(self) -> Status:
        board = self.board
        if board.setback and board.setback.is_fatal:
            self.feedback_message = str(board.setback)
            return Status.FAILURE
        if self._clock() < self._settled_s:
            self.feedback_message = "letting the last one settle"
            return Status.RUNNING
        placed = Situation(self._policy, board.belief).placed()
        self.feedback_message = "; ".join(
            f"gave up on {COURSE_PROPS[color].name} [{reason}]"
            for color, reason in board.given_up.items()
            if color not in placed
        )
        return _status(len(placed) == len(self._policy.task.colors))
