"""Looks further ahead from the best few moves. Work is counted in positions valued."""

import functools
import itertools
from collections import Counter

import numpy as np

from rerack_pallet import statics
from rerack_pallet.arrays import Floats, Integers
from rerack_pallet.grid.bins import TURNS, WEIGHT, Bins, Choices, draw_hands
from rerack_pallet.grid.value import Value
from rerack_pallet.rules import LONGEST_SIDE
from rerack_pallet.statics import BOTTOM, TOP, X0, X1, Y0, Y1

WORK_AN_EFFORT = 300
BREADTH = 6  # moves valued for each box below the root
MOST_ROOTS = 8
MARGIN = 6.0  # cells of volume: a move valued this far below the best is not looked into
FINALISTS = 3
PATH_DEPTH = 2
ROLLOUT_DEPTH = 4


def best_move(
    value: Value, start: Bins, hand: Floats, ahead: Floats, effort: int
) -> tuple[int, Integers] | None:
    """The slot and the move for a single bin. Unseen boxes are taken to be the benchmarks'."""
    work, first = effort * WORK_AN_EFFORT, np.zeros(1, np.int64)
    roots = start.choose(
        value, first, hand[None], value.breadth * (1 if value.buffered else 2), 4 * MOST_ROOTS
    )
    if not len(roots.moves):
        return None
    worths = roots.volumes + roots.values
    # Mirror images have equal values.
    is_new = np.diff(worths, prepend=np.inf) < -1e-3
    is_close = worths > worths[0] - (np.inf if len(ahead) else MARGIN)
    roots, best = roots.only(np.flatnonzero(is_new & is_close)), 0
    if work and len(roots.moves) > 1:
        search = _Search(value, start, hand, work)
        if len(ahead):
            best = search.beam(roots, ahead)
        else:
            roots = roots.only(np.arange(min(len(roots.moves), MOST_ROOTS)))
            best = search.rollouts(roots) if len(hand) > 1 else search.expectimax(roots)
    return int(roots.slots[best]), roots.moves[best]


@functools.cache
def _kinds(turns: int) -> tuple[Floats, Floats]:
    """The boxes that differ under these turns, as hands of one, and the chance of each."""
    free = 3 if turns == 6 else 2
    sides = itertools.product(range(1, LONGEST_SIDE + 1), repeat=3)
    counts = Counter((*sorted(box[:free]), *box[free:]) for box in sides)
    hands = np.array([[(*box, turns, np.prod(box), np.inf)] for box in counts])
    return hands, np.array(list(counts.values())) / counts.total()


class _Search:
    def __init__(self, value: Value, start: Bins, hand: Floats, work: int) -> None:
        self._value, self._start, self._hand, self._work = value, start, hand, work
        self._rng = np.random.default_rng(int(start.counts[0]))
        self._turns = int(hand[:, TURNS].max())
        self._density = hand[:, WEIGHT].sum() / hand[:, :3].prod(axis=1).sum()
        if len(rows := start.stacks[0, : start.counts[0]]):
            sides = rows[:, (X1, Y1, TOP)] - rows[:, (X0, Y0, BOTTOM)]
            self._density = rows[:, statics.WEIGHT].sum() / sides.prod(axis=1).sum()

    def expectimax(self, roots: Choices) -> int:
        """Average over every next box, then follow the finalists along sampled paths.

        A path adds only how much each position's average differs from its value, so that the
        luck of the draw cancels.
        """
        chances = _kinds(self._turns)[1]
        averages = self._work // (len(chances) * BREADTH)
        roots = roots.only(np.arange(min(len(roots.moves), max(averages, 2))))
        bins = self._after(roots)
        expected, replies = self._average(bins)
        worths = roots.volumes + expected
        finalists = np.argsort(-worths, kind="stable")[:FINALISTS]
        finalists = finalists[worths[finalists] > worths.max() - MARGIN / 2]
        paths = (averages - len(worths)) // (FINALISTS * PATH_DEPTH)
        if len(finalists) < 2 or paths < 4:
            return int(finalists[0])
        at, path = np.repeat(finalists, paths), np.arange(len(finalists) * paths)
        gains = np.zeros(len(path))
        for _ in range(PATH_DEPTH):
            evenly = (self._rng.permutation(paths) + self._rng.random()) / paths
            kinds = np.searchsorted(np.cumsum(chances), evenly)[path % paths]
            reply = np.full(len(bins.maps) * len(chances), -1)
            reply[replies.hands] = np.arange(len(replies.hands))
            reply = reply[at * len(chances) + kinds]
            going = reply >= 0
            made, path, bins = replies.only(reply[going]), path[going], bins.copies(at[going])
            at = np.arange(len(path))
            bins.place(at, made.moves, self._weighed(_kinds(self._turns)[0][kinds[going], 0]))
            expected, replies = self._average(bins)
            gains[path] += expected - made.values
        return int(finalists[np.argmax(worths[finalists] + gains.reshape(-1, paths).mean(axis=1))])

    def rollouts(self, roots: Choices) -> int:
        """Play on from each root, with the same sampled boxes coming into the buffer."""
        count = len(roots.moves)
        paths = self._work // (MOST_ROOTS * ROLLOUT_DEPTH * BREADTH * len(self._hand))
        if paths < 4:
            return 0
        roots = roots.only(np.repeat(np.arange(count), paths))
        bins, hands = self._after(roots), np.repeat(self._hand[None], count * paths, axis=0)
        going, slots = np.arange(count * paths), roots.slots
        packed, values = roots.volumes.astype(float), roots.values
        for _ in range(ROLLOUT_DEPTH):
            arriving = self._weighed(draw_hands(self._rng, (paths,), self._turns, False))
            hands[going, slots] = arriving[going % paths]
            made = bins.choose(self._value, going, hands[going], BREADTH)
            going, slots, values = going[made.hands], made.slots, made.values
            bins.place(going, made.moves, hands[going, slots])
            packed[going] += made.volumes
        packed[going] += values
        return int(packed.reshape(count, paths).mean(axis=1).argmax())

    def beam(self, roots: Choices, ahead: Floats) -> int:
        """Keep the best lines through the boxes that are seen to come."""
        steps = self._work // (BREADTH * len(self._hand))
        ahead = ahead[: max(round(steps**0.5 / 2), 1)]
        width = max(steps // len(ahead), 2)
        made = roots.only(np.arange(min(len(roots.moves), width)))
        bins, hands = self._after(made), np.repeat(self._hand[None], len(made.moves), axis=0)
        origins, packed = np.arange(len(made.moves)), made.volumes
        for box in ahead:
            lines = np.arange(len(origins))
            hands[lines, made.slots] = box
            made = bins.choose(self._value, lines, hands, BREADTH, BREADTH)
            if not len(made.moves):
                return int(origins[packed.argmax()])
            worths = packed[made.hands] + made.volumes + made.values
            made = made.only(np.unique(-worths.round(3), return_index=True)[1][:width])
            bins, hands, origins = bins.copies(made.hands), hands[made.hands], origins[made.hands]
            packed, lines = packed[made.hands] + made.volumes, np.arange(len(origins))
            bins.place(lines, made.moves, hands[lines, made.slots])
        return int(origins[0])

    def _after(self, roots: Choices) -> Bins:
        bins = self._start.copies(roots.hands)
        bins.place(np.arange(len(roots.moves)), roots.moves, self._hand[roots.slots])
        return bins

    def _average(self, bins: Bins) -> tuple[Floats, Choices]:
        """Each bin's worth over every kind of next box, and its best reply to each."""
        kinds, chances = _kinds(self._turns)
        which = np.repeat(np.arange(len(bins.maps)), len(kinds))
        hands = np.tile(self._weighed(kinds), (len(bins.maps), 1, 1))
        replies = bins.choose(self._value, which, hands, BREADTH)
        worths = np.zeros(len(which))
        worths[replies.hands] = replies.volumes + replies.values
        return worths.reshape(-1, len(kinds)) @ chances, replies

    def _weighed(self, boxes: Floats) -> Floats:
        boxes = boxes.copy()
        boxes[..., WEIGHT] *= self._density
        return boxes
