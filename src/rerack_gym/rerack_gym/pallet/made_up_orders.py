"""Made-up orders of cartons, in millimetres and kilograms, to train and score on."""

import numpy as np

from rerack_pallet.packing import Packing
from rerack_pallet.rules import Box, Size

PALLETS = ((1200.0, 800.0), (800.0, 700.0), (1219.2, 1016.0))
MODULES = ((600, 400), (400, 300), (600, 200), (400, 200), (300, 200))  # parts of a Euro pallet
NO_CEILING = 9000.0


def draw_order(rng: np.random.Generator) -> tuple[list[Box], Size]:
    """Runs of equal cartons, whose volume would make a solid block 0.8 to 1.5 m high."""
    length, width = PALLETS[rng.integers(len(PALLETS))]
    modular, mean_run = rng.random() ** 2, rng.choice([1.5, 2, 2, 3, 8])
    volume, boxes = length * width * rng.uniform(800, 1500), []
    while volume > 0:
        if rng.random() < modular:
            base = np.array(MODULES[rng.integers(len(MODULES))]) - 10 * rng.integers(3, size=2)
        else:
            base = 10 * rng.integers((25, 15), (61, 36))
        size = Size(float(base[0]), float(base[1]), 10.0 * round(rng.triangular(10, 24, 36)))
        box = Box(*size, weight=round(size.volume * rng.uniform(1e-7, 6e-7), 2))
        run = min(rng.geometric(1 / mean_run), int(volume / size.volume) + 1)
        boxes += [box] * run
        volume -= run * size.volume
    return boxes, Size(length, width, NO_CEILING)


def density(packing: Packing) -> float:
    """The share of the space below the highest box that is filled, times the share packed."""
    packed = packing.utilisation * packing.pallet.volume
    below = packing.pallet.length * packing.pallet.width * packing.height
    return packed / below * packed / sum(box.size.volume for box in packing.boxes)
