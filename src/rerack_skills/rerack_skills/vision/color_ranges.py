"""The file that says what counts as each colour."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

import rerack_config
from rerack_core.body import Image
from rerack_core.documents import read_yaml
from rerack_core.files import FileKind
from rerack_core.props import COLORS
from rerack_core.schemas import items, mapping, number

DEFAULT_FILE = rerack_config.ROOT / "params/colors.yaml"
FORMAT_VERSION = 1
COLOR_FILE = FileKind.starting("a colour file", rb"(?im).*^hues *:")
LIMIT_BYTES = 16_000
LEVELS = ("saturation", "rim_saturation", "chroma")
HUES = mapping({}, dict.fromkeys(COLORS, items(number(0, 360), 2, 2)))
SCHEMA = mapping({"hues": HUES, **dict.fromkeys(LEVELS, number(0, 1))})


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
    document = read_yaml(path, LIMIT_BYTES, FORMAT_VERSION)
    fields = document.read(SCHEMA)
    names = tuple(fields["hues"])
    degrees = 2 * np.arange(256)
    number_by_hue = np.zeros(256, np.uint8)
    for index, (name, (start, end)) in enumerate(fields["hues"].items()):
        inside = (degrees - start) % 360 <= (end - start) % 360
        if taken := number_by_hue[inside].max(initial=0):
            problem = f"overlaps the range of {names[taken - 1]}. Narrow one of the two."
            document.fail(("hues", name), problem)
        number_by_hue[inside] = index + 1
    return ColorRanges(names, number_by_hue, *(255 * fields[key] for key in LEVELS))
