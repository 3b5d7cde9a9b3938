"""Reads the task's state from what the robot believes, and picks the move to make in it."""

import functools
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rerack_core.policy import Policy
from rerack_core.skill import Belief
from rerack_core.task import Move, Placed

Point = tuple[float, float]

PLACED_WITHIN_M = 0.15  # of the spot; a little more than Place accepts
IN_THE_WAY_M = 0.3  # another dumbbell this near to a spot leaves no room to place


@dataclass(frozen=True)
class Situation:
    """The task as the robot now believes it to stand."""

    policy: Policy
    belief: Belief

    def placed(self) -> Placed:
        """The dumbbells that stand where the policy wants them. Any other counts as unmoved."""
        return {
            move.color: move.block
            for move in self.policy.plan()
            if self._gap_m(move.color, move.block) < PLACED_WITHIN_M
        }

    def next_move(self, given_up: Collection[str], failures: Mapping[str, int]) -> Move | None:
        """Among the policy's best moves, the one that looks easiest now; None when none is left.

        The policy is asked as if the colours `given_up` had been delivered.
        """
        plan = self.policy.plan()
        done = {
            **{move.color: move.block for move in plan if move.color in given_up},
            **self.placed(),
        }
        left = frozenset(move for move in plan if move.color not in done)
        if held := [move for move in left if move.color == self.belief.held]:
            return held[0]

        @functools.cache
        def tour_m(start: Point, first: Move, moves: frozenset[Move]) -> float:
            """The shortest drive, as the crow flies, that makes `first` and then the rest."""
            dumbbell = self._where(first.color) or start
            spot = self._where(str(first.block)) or dumbbell
            rest = frozenset(move for move in moves if move.color != first.color)
            onward_m = min((tour_m(spot, move, rest) for move in rest), default=0.0)
            return math.dist(start, dumbbell) + math.dist(dumbbell, spot) + onward_m

        def difficulty(move: Move) -> tuple[float, ...]:
            others = (other.color for other in left if other != move)
            return (
                any(self._gap_m(color, move.block) < IN_THE_WAY_M for color in others),
                failures.get(move.color, 0),
                not (self._where(move.color) and self._where(str(move.block))),
                tour_m(self.belief.robot[:2], move, left),
            )

        # A student's table may be blank in a state that only a mishap leads to. Every move is then
        # among its best, and only those of its plan are safe.
        values = {move: value for move, value in self.policy.values(done).items() if move in left}
        return min(values, key=lambda move: (-values[move], difficulty(move)), default=None)

    def _where(self, label: str) -> Point | None:
        """A dumbbell's place, or a block's spot."""
        landmark = self.belief.find(label)
        return landmark.spot[:2] if landmark else None

    def _gap_m(self, color: str, block: int) -> float:
        dumbbell, spot = self._where(color), self._where(str(block))
        return math.dist(dumbbell, spot) if dumbbell and spot else math.inf
