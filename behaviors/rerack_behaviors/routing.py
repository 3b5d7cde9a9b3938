"""Chooses among moves that the policy values equally, by the length of the drive."""

import functools
import math

from rerack_core.geometry import Pose
from rerack_core.policy import Policy
from rerack_core.props import COURSE_SIZES
from rerack_core.skill import Belief
from rerack_core.task import Move, Placed


def shortest_first(policy: Policy, placed: Placed, belief: Belief) -> Move:
    """The best move that starts the shortest tour, as the crow flies, of all that is left."""

    def where(label: str) -> Pose:
        landmark = belief.find(label)
        if landmark is None:
            return belief.robot
        return landmark.pose.compose(Pose(COURSE_SIZES.spot_m if label.isdigit() else 0.0))

    @functools.cache
    def tour_m(start: Pose, first: Move, moves: frozenset[Move]) -> float:
        dumbbell, spot = where(first.color), where(str(first.block))
        rest = frozenset(move for move in moves if move.color != first.color)
        onward_m = min((tour_m(spot, move, rest) for move in rest), default=0.0)
        return math.dist(start[:2], dumbbell[:2]) + math.dist(dumbbell[:2], spot[:2]) + onward_m

    left = frozenset(move for move in policy.plan() if move.color not in placed)
    return min(policy.best_moves(placed), key=lambda move: tour_m(belief.robot, move, left))
