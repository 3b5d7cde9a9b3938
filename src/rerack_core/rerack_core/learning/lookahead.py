"""The rest of a learner's episode, as a policy that the mission tree can follow."""

import copy
from collections.abc import Sequence

from rerack_core.learning.learner import Learner
from rerack_core.policy import Policy
from rerack_core.task import FULL_REWARD, Move, Placed, Task


def moves_ahead(learner: Learner, placed: Placed) -> list[Move]:
    """What the learner will propose from `placed`, its present state, until all are placed.

    Only a last move is paid, so this can be known beforehand. The learner is left as it is.
    """
    twin, moves = copy.deepcopy(learner), []
    while legal := learner.task.legal_moves(placed):
        trial = twin.propose()
        # It may stop half-way, but a world's goal must name every dumbbell.
        moves.append(trial.move if trial else legal[0])
        placed = moves[-1].after(placed)
        if trial:
            twin.tell(trial.number, 0.0)
    return moves


def policy_for(moves: Sequence[Move]) -> Policy:
    """Makes just these moves, in this order."""
    task = Task.of((move.color for move in moves), (move.block for move in moves))
    table = {
        task.state(dict(moves[:count])): {task.action(move): FULL_REWARD}
        for count, move in enumerate(moves)
    }
    return Policy(task, table)
