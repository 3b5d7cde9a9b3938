"""The file that gives the sizes of real props."""

from pathlib import Path

from rerack_core.documents import read_yaml
from rerack_core.props import Catalogue, PropSizes
from rerack_core.schemas import mapping, number

FORMAT_VERSION = 1
LIMIT_BYTES = 16_000
LIMITS_M = {
    "cube_m": (0.02, 0.2),
    "handle_length_m": (0.04, 0.3),  # the fingers are 0.03 m high
    "handle_diameter_m": (0.032, 0.07),  # between a closed gripper and an open one, with margins
    "block_m": (0.2, 2.0),
    "digit_height_m": (0.05, 1.0),
    "spot_m": (0.2, 2.0),
}
SCHEMA = mapping({}, {key: number(*limits) for key, limits in LIMITS_M.items()})


def load_props(path: Path) -> Catalogue:
    """A size that is left out is the course's. Raises InputError."""
    document = read_yaml(path, LIMIT_BYTES, FORMAT_VERSION)
    sizes = PropSizes(**document.read(SCHEMA))
    if sizes.digit_height_m > sizes.block_m:
        document.fail(
            (), "the digit is higher than its block. Give digit_height_m as well as block_m."
        )
    if sizes.spot_m < sizes.block_m / 2 + sizes.catalogue().bulkiest_load.radius_m:
        document.fail(
            (), "a dumbbell at spot_m would touch its block. Measure it from the block's centre."
        )
    return sizes.catalogue()
