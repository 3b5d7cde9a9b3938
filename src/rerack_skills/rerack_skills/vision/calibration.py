"""Fits colour ranges to pictures that each have one dumbbell in the middle."""

import colorsys
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import yaml

from rerack_core.body import Image
from rerack_core.errors import InputError
from rerack_core.files import replacing
from rerack_core.geometry import Array
from rerack_core.props import COLORS
from rerack_skills.vision import color_ranges
from rerack_skills.vision.detector import make_detector
from rerack_skills.vision.dumbbells import balance_of

WORKING_SIZE = (320, 240)
FURTHEST_DEG = 45  # from the colour's usual hue
SPREAD_DEG = 16  # of one paint's hues, on each side
MARGIN_DEG = 10  # for other light
GAP_DEG = 4  # between two ranges
PALEST = 0.3  # the least saturation of a dumbbell, from 0 to 1
LEAST_SHARE = 0.05  # of the picture's middle


@dataclass(frozen=True)
class Sample:
    """A picture with a dumbbell of that colour in its middle."""

    color: str
    source: str  # for messages
    image: Image


@dataclass(frozen=True)
class Calibration:
    """As in a colour file."""

    hues: dict[str, list[int]]
    saturation: float
    rim_saturation: float
    chroma: float


def calibrate(samples: Sequence[Sample], path: Path) -> Calibration:
    """Writes the file only if it then finds each sample's dumbbell. Raises InputError."""
    calibration = _fit(samples)
    content = {"version": color_ranges.FORMAT_VERSION, **vars(calibration)}
    with replacing(path, color_ranges.COLOR_FILE) as scratch:
        scratch.write_text(yaml.safe_dump(content, sort_keys=False, default_flow_style=None))
        detect = make_detector(colors=scratch)
        for sample in samples:
            if not any(found.label == sample.color for found in detect(sample.image)):
                raise _unseen(sample)
    return calibration


def _fit(samples: Sequence[Sample]) -> Calibration:
    shipped = color_ranges.load_color_ranges(color_ranges.DEFAULT_FILE)
    spans: dict[str, tuple[float, float]] = {}
    saturation = shipped.saturation / 255
    for sample in samples:
        hues, saturations = _paint_of(sample, shipped.chroma / 255)
        low, high = np.percentile(hues, [5, 95])
        before = spans.get(sample.color, (low, high))
        spans[sample.color] = min(low, before[0]), max(high, before[1])
        saturation = min(saturation, 0.8 * float(np.median(saturations)))
    rim = saturation * shipped.rim_saturation / shipped.saturation
    levels = (round(level, 2) for level in (saturation, rim, shipped.chroma / 255))
    return Calibration(_widened(spans), *levels)


def _paint_of(sample: Sample, least_chroma: float) -> tuple[Array, Array]:
    """The hues and saturations of the dumbbell's pixels. Hues do not wrap, so may be negative."""
    image = cv2.resize(sample.image, WORKING_SIZE, interpolation=cv2.INTER_AREA)
    image = cv2.transform(image, balance_of(image, cv2.cvtColor(image, cv2.COLOR_RGB2HSV)))
    width, height = WORKING_SIZE
    band = cv2.cvtColor(image[height // 4 : -height // 4], cv2.COLOR_RGB2HSV)
    hue, saturation, value = band.reshape(-1, 3).T / 255
    usual = 360 * colorsys.rgb_to_hsv(*COLORS[sample.color])[0]
    offset = (510 * hue - usual + 180) % 360 - 180
    likely = (saturation >= PALEST) & (saturation * value >= least_chroma)
    # A hue counts by how much commoner it is in the middle third, which rules out a wooden floor.
    is_middle = np.tile(np.arange(width) * 3 // width == 1, len(band))
    weights = np.where(is_middle, 1 / is_middle.sum(), -1 / (~is_middle).sum())
    tried = np.arange(-FURTHEST_DEG, FURTHEST_DEG + 1)
    distances = abs(offset[likely] - tried[:, None])
    best = tried[(np.maximum(SPREAD_DEG - distances, 0) @ weights[likely]).argmax()]
    paint = likely & (abs(offset - best) < SPREAD_DEG)
    if weights[paint].sum() < LEAST_SHARE:
        raise _unseen(sample)
    return usual + offset[paint & is_middle], saturation[paint & is_middle]


def _widened(spans: dict[str, tuple[float, float]]) -> dict[str, list[int]]:
    """Each span with a margin, which stops short of half way to the next colour."""
    margins = {color: [float(MARGIN_DEG)] * 2 for color in spans}
    for first, second in itertools.permutations(spans, 2):
        (low, high), (next_low, _) = spans[first], spans[second]
        room = ((next_low - low) % 360 - (high - low) - GAP_DEG) / 2
        if room < 0:
            raise InputError(
                f"{first} and {second} have the same hue in these pictures. Check that each "
                "shows the right dumbbell, or use one of another colour."
            )
        margins[first][1] = min(margins[first][1], room)
        margins[second][0] = min(margins[second][0], room)
    return {
        color: [
            math.floor(low - margins[color][0]) % 360,
            math.ceil(high + margins[color][1]) % 360,
        ]
        for color, (low, high) in spans.items()
    }


def _unseen(sample: Sample) -> InputError:
    return InputError(
        f"{sample.source}: no {sample.color} dumbbell is in the middle. Stand it about half a "
        "metre in front of the camera, in the light in which the robot will work."
    )
