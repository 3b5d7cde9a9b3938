"""Learns the traits' prices by an evolution strategy, to stack made-up orders low."""

import numpy as np

from rerack_core.archives import Arrays
from rerack_gym.frame.run import TrainingRun
from rerack_gym.pallet.made_up_orders import density, draw_order
from rerack_pallet.arrays import Floats
from rerack_pallet.packing import pack
from rerack_pallet.real.planner import RealPlanner
from rerack_pallet.real.traits import NAMES
from rerack_pallet.rules import Rules

PAIRS = 50  # of opposite trials in a generation, each pair on an order of its own
ORDERS_A_GENERATION = 2 * PAIRS
SPREAD = 0.3
RATE = 2.0
FIRST_GUESS = {
    "depth": 1.0,
    "buried": 1.0,
    "overhang": 0.5,
    "tallness": 0.5,
    "snugness": -1.0,
    "walls": -0.3,
    "slivers": 0.7,
    "level_near": -0.5,
    "level_beside": -0.3,
    "lean": 0.5,
    "uptake": -0.3,
}


def train_prices(run: TrainingRun) -> Arrays:
    """The run counts orders, and its total is a whole number of generations."""
    rng = np.random.default_rng([run.recipe.seed, 1])
    prices = np.array([FIRST_GUESS.get(name, 0.0) for name in NAMES])
    start = run.keep(rng=rng, prices=prices)
    for done in range(start + ORDERS_A_GENERATION, run.total + 1, ORDERS_A_GENERATION):
        nudges = rng.normal(size=(PAIRS, len(NAMES)))
        nudges[:, NAMES.index("depth")] = 0  # the unit of all the prices
        scores = np.array([_try_pair(rng, prices, SPREAD * nudge) for nudge in nudges])
        rate = RATE * min(2.1 - 2 * done / run.total, 1)
        prices += rate * (scores[:, 0] - scores[:, 1]) @ nudges / (2 * PAIRS * SPREAD)
        run.record(done, density=scores.mean())
    return {"prices": prices}


def _try_pair(rng: np.random.Generator, prices: Floats, nudge: Floats) -> list[float]:
    order, rules = draw_order(rng), Rules(orientations=6 if rng.random() < 0.15 else 2)
    return [density(pack(*order, rules, RealPlanner(prices + way * nudge, 0))) for way in (1, -1)]
