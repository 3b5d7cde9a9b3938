"""Fuses a detector's class probabilities, frame after frame, into a belief about each target."""

import math
from collections import defaultdict
from collections.abc import Mapping

from rerack_core.geometry import Array

FEWEST_CLASSES = 9  # the digits, which share the belief before any is seen
# No class is ever ruled out by one frame, as a detector is often surer than it should be.
FLOOR = 0.02
# Frames from one viewpoint share their mistakes, so together they count as this many at most.
MOST_PER_VIEWPOINT = 2.0
VIEWPOINT_M = 0.4  # frames from within a cell of this side share a viewpoint


class Evidence:
    """About one target. Labels are whatever the detector uses."""

    def __init__(self) -> None:
        self._weights: dict[tuple[int, int], float] = defaultdict(float)
        self._leads: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)
        self.label, self.confidence = "", 1 / FEWEST_CLASSES

    def add(self, chances: Mapping[str, float], place: Array, trust: float) -> None:
        """A guess made from `place`. `trust`, up to 1, is how much of the target shows."""
        viewpoint = math.floor(place[0] / VIEWPOINT_M), math.floor(place[1] / VIEWPOINT_M)
        # What the detector gives to "none of these" speaks for no class over another.
        base = FLOOR + max(0.0, 1 - sum(chances.values())) / 2
        leads = self._leads[viewpoint]
        for label, chance in chances.items():
            leads[label] = leads.get(label, 0.0) + trust**2 * math.log1p(chance / base)
        self._weights[viewpoint] += trust
        self._fuse()

    def _fuse(self) -> None:
        totals: dict[str, float] = defaultdict(float)
        for viewpoint, leads in self._leads.items():
            share = MOST_PER_VIEWPOINT / max(self._weights[viewpoint], MOST_PER_VIEWPOINT)
            for label, lead in leads.items():
                totals[label] += share * lead
        if totals:
            self.label = max(totals, key=totals.__getitem__)
            leads_of_all = [*totals.values(), *[0.0] * (FEWEST_CLASSES - len(totals))]
            self.confidence = 1 / sum(math.exp(x - totals[self.label]) for x in leads_of_all)
