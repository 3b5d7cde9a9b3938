"""Scores a planner on seeded sequences, which no training draws."""

import dataclasses
from collections.abc import Iterable

import numpy as np

from rerack_gym.pallet.made_up_orders import density, draw_order
from rerack_pallet.packing import Packing, Planner, pack
from rerack_pallet.rules import (
    BIN,
    ORIGINAL_PALLET,
    ORIGINAL_RULES,
    ORIGINAL_SEQUENCE,
    SETTINGS,
    Rules,
    draw_sequence,
)
from rerack_pallet.stopwatch import Stopwatch


@dataclasses.dataclass(frozen=True)
class Benchmark:
    """One setting's seeded sequences."""

    setting: str  # "1", "2", "3", "original" or "real"
    seed: int
    buffer: int = 1
    lookahead: int = 1

    def play(self, planner: Planner, episode: int, stopwatch: Stopwatch | None = None) -> Packing:
        """Pack one of them."""
        rng = np.random.default_rng([self.seed, 2, episode])  # training's is [seed, 1]
        if self.setting == "real":
            (boxes, pallet), rules = draw_order(rng), Rules()
        elif self.setting == "original":
            boxes, pallet, rules = ORIGINAL_SEQUENCE, ORIGINAL_PALLET, ORIGINAL_RULES
        else:
            setting = int(self.setting)
            boxes, pallet, rules = draw_sequence(rng, setting), BIN, SETTINGS[setting]
        lookahead = max(rules.lookahead, self.lookahead)
        rules = dataclasses.replace(rules, buffer=self.buffer, lookahead=lookahead)
        with (stopwatch or Stopwatch()).running():
            return pack(boxes, pallet, rules, planner)

    def score(self, planner: Planner, episodes: Iterable[int]) -> dict[str, float]:
        """Made-up real orders have no ceiling, so their utilisation is their `density`."""
        stopwatch, fills, packed, decisions = Stopwatch(), [], 0, 0
        for episode in episodes:
            packing = self.play(planner, episode, stopwatch)
            fills.append(density(packing) if self.setting == "real" else packing.utilisation)
            packed, decisions = packed + len(packing.packed), decisions + packing.decisions
        return {
            "utilisation": float(np.mean(fills)),
            "standard_error": float(np.std(fills) / max(len(fills) - 1, 1) ** 0.5),
            "boxes": packed / len(fills),
            "ms_per_box": 1000 * stopwatch.wall_s / decisions,
            "cpu_ms_per_box": 1000 * stopwatch.cpu_s / decisions,
        }
