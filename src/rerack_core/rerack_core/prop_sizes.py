"""The file that gives the sizes of real props."""

from pathlib import Path

from rerack_core.props import Catalogue, PropSizes
from rerack_core.yaml_fields import read_yaml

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


def load_props(path: Path) -> Catalogue:
    """A size that is left out is the course's. Raises InputError."""
    root = read_yaml(path, LIMIT_BYTES)
    fields = root.mapping(optional=("version", *LIMITS_M))
    if (version := fields.pop("version", None)) and version.integer(1, 999) > FORMAT_VERSION:
        version.fail("written for a newer Rerack. Upgrade Rerack to read it.")
    sizes = PropSizes(**{key: fields[key].number(*LIMITS_M[key]) for key in fields})
    if sizes.digit_height_m > sizes.block_m:
        root.fail("the digit is higher than its block. Give digit_height_m as well as block_m.")
    if sizes.spot_m < sizes.block_m / 2 + sizes.catalogue().bulkiest_load.radius_m:
        root.fail("a dumbbell at spot_m would touch its block. Measure it from the block's centre.")
    return sizes.catalogue()
