"""The file that says what counts as each colour."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

import rerack_config
from rerack_core.body import Image
from rerack_core.files import FileKind
from rerack_core.props import COLORS
from rerack_core.yaml_fields import read_yaml

DEFAULT_FILE = rerack_config.ROOT / "params/colors.yaml"
FORMAT_VERSION = 1
COLOR_FILE = FileKind.starting("a colour file", rb"(?im).*^hues *:")
LIMIT_BYTES = 16_000


@dataclass(frozen=True)
class ColorRanges:
    """Levels run from 0 to 255."""

    names: tuple[str, ...]
    number_by_hue: Image  # for OpenCV's hue: 0 for no colour, or 1 + the index in `names`
    saturation: float
    rim_saturation: float
    chroma: float


def load_color_ranges(path: Path) -> ColorRanges:
    """Read and check a colour file. Raises InputError."""
    levels = ("saturation", "rim_saturation", "chroma")
    fields = read_yaml(path, LIMIT_BYTES).mapping(("hues", *levels), ("version",))
    if "version" in fields and fields["version"].integer(1, 999) > FORMAT_VERSION:
        fields["version"].fail("written for a newer Rerack. Upgrade Rerack to read it.")
    hues = fields["hues"].mapping(optional=COLORS)
    names = tuple(hues)
    degrees = 2 * np.arange(256)
    number_by_hue = np.zeros(256, np.uint8)
    for number, field in enumerate(hues.values(), start=1):
        start, end = (item.number(0, 360) for item in field.items(2, 2))
        inside = (degrees - start) % 360 <= (end - start) % 360
        if taken := number_by_hue[inside].max(initial=0):
            field.fail(f"overlaps the range of {names[taken - 1]}. Narrow one of the two.")
        number_by_hue[inside] = number
    return ColorRanges(names, number_by_hue, *(255 * fields[key].number(0, 1) for key in levels))
