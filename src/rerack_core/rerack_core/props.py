"""The dumbbells and blocks: their looks and sizes. It imports no NumPy, to start quickly."""

import math
from dataclasses import dataclass

# The order numbers states and actions. Pink is early because it takes red's index in the course.
COLORS = {
    "red": (0.80, 0.02, 0.02),
    "pink": (0.85, 0.02, 0.48),
    "green": (0.02, 0.80, 0.02),
    "blue": (0.02, 0.02, 0.80),
    "yellow": (0.85, 0.80, 0.02),
    "cyan": (0.02, 0.80, 0.80),
    "magenta": (0.80, 0.02, 0.80),
}
LABELS = range(1, 10)

DUMBBELL_MASS_KG = 0.05


@dataclass(frozen=True)
class PropSizes:
    """A dumbbell is two cubes joined by an upright handle. The defaults are the course's."""

    cube_m: float = 0.127
    handle_length_m: float = 0.127
    handle_diameter_m: float = 0.0508
    block_m: float = 0.8
    digit_height_m: float = 0.355
    spot_m: float = 0.7  # from a block's centre to where its dumbbell goes

    @property
    def dumbbell_height_m(self) -> float:
        return 2 * self.cube_m + self.handle_length_m

    @property
    def dumbbell_radius_m(self) -> float:
        """Reach of a cube's corners."""
        return self.cube_m / math.sqrt(2)


COURSE_SIZES = PropSizes()


def name_of(label: str) -> str:
    return f"block {label}" if label.isdigit() else f"the {label} dumbbell"
