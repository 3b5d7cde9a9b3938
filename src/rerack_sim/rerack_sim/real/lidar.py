"""A real lidar's sweep and its driver's habits."""

import math
from collections.abc import Callable

import numpy as np

from rerack_core.body import Scan
from rerack_core.geometry import Array
from rerack_core.hardware import LidarModel, in_arm_shadow
from rerack_sim.real.delay import Delay

# Measured on LDS-01s, and taken for the other two as well.
FLAKY_SHARE, DROPOUT_SHARE = 0.15, 0.02  # of the beams; all dropouts are of the flaky ones
MISSED_SHARE = 0.02  # of the scans
USUAL_DELAY_S, WORST_DELAY_S = 0.02, 0.49
LATE_SHARE = 0.01

# The true ranges along beams at these angles, each this many seconds ago. Infinity is open floor.
Cast = Callable[[Array, Array], Array]


class RealLidar:
    """Call `advance` several times in each of its periods."""

    def __init__(self, model: LidarModel, rng: np.random.Generator) -> None:
        self._model, self._rng = model, rng
        self._is_flaky = rng.random(model.beams[1]) < FLAKY_SHARE
        self._scans = Delay[Scan | None](None)
        self._end_s = 0.0
        self._begin_sweep()

    def advance(self, time_s: float, cast: Cast) -> Scan | None:
        """Measure the beams that have come due, and give the latest scan to have arrived."""
        while True:
            due = np.flatnonzero(np.isnan(self._ranges) & (self._times_s <= time_s))
            if len(due):
                self._ranges[due] = cast(self._angles[due], time_s - self._times_s[due])
            if time_s < self._end_s:
                return self._scans.latest(time_s)
            self._publish()
            self._begin_sweep()

    def _begin_sweep(self) -> None:
        fewest, most = self._model.beams
        count = int(self._rng.integers(fewest, most + 1))
        shares = np.arange(count) / count
        self._end_s += self._model.period_s
        self._times_s = self._end_s - self._model.period_s * shares
        # Where the count varies, the beams do not fall in the same places twice.
        self._angles = math.tau * (shares + self._rng.random() / count * (fewest < most))
        self._ranges = np.full(count, np.nan)

    def _publish(self) -> None:
        model, rng = self._model, self._rng
        nearest_m, furthest_m = model.ranges_m
        true_m = self._ranges.clip(0, 2 * furthest_m)
        ranges = np.round(rng.normal(true_m, model.sigma_m(true_m)), 3)
        drops = self._is_flaky[: len(ranges)] & (
            rng.random(len(ranges)) < DROPOUT_SHARE / FLAKY_SHARE
        )
        is_lost = drops | in_arm_shadow(self._angles) | (ranges < nearest_m) | (ranges > furthest_m)
        ranges[is_lost] = model.nothing
        delay_s = rng.uniform(0, WORST_DELAY_S if rng.random() < LATE_SHARE else USUAL_DELAY_S)
        if rng.random() >= MISSED_SHARE:
            scan = Scan(self._end_s, self._angles, ranges, *model.declared_m, model)
            self._scans.send(self._end_s + delay_s, scan)
