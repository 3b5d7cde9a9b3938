"""Puts the colour search and a digit reader together."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from rerack_core.body import Detection, Detector, Image
from rerack_core.errors import InputError
from rerack_skills.vision import color_ranges, network
from rerack_skills.vision.boxes import scaled, shrunk
from rerack_skills.vision.candidates import SHORTEST_PX, Reader, find_candidates, has_color_on_left
from rerack_skills.vision.dumbbells import find_dumbbells
from rerack_skills.vision.tags import split_off_tags

LONGEST_SIDE_PX = 1280  # larger pictures are shrunk first
SURE_BESIDE_COLOR = 0.97


def make_detector(
    reader: str = "builtin", colors: Path | None = None, weights: Path | None = None
) -> Detector:
    """A function from an RGB image to its dumbbells, digits and tags, from left to right.

    `colors` and `weights` name files to use in place of the shipped colour ranges and built-in
    reader. Raises InputError, or MissingPartError if EasyOCR is asked for and absent.
    """
    ranges = color_ranges.load_color_ranges(Path(colors or color_ranges.DEFAULT_FILE))
    if reader == "builtin":
        return _Detector(ranges, network.NetworkReader(Path(weights or network.DEFAULT_FILE)))
    if reader != "easyocr":
        raise InputError(f"unknown reader {reader!r}. Use builtin or easyocr.")
    if weights:
        raise InputError(f"{weights}: only the builtin reader takes weights. Leave them out.")
    from rerack_skills.vision.easyocr_reader import EasyOcrReader

    return _Detector(ranges, EasyOcrReader())


@dataclass(frozen=True)
class _Detector:
    ranges: color_ranges.ColorRanges
    reader: Reader

    def __call__(self, image: Image) -> list[Detection]:
        factor = math.ceil(max(image.shape[:2]) / LONGEST_SIDE_PX)
        if min(image.shape[:2]) <= factor * SHORTEST_PX:
            return []
        if factor > 1:
            smaller = self(shrunk(image, factor))
            return [replace(found, box=scaled(found.box, factor)) for found in smaller]
        tags, boxes = split_off_tags(image, find_candidates(image))
        readings = zip(self.reader(image, boxes), boxes, strict=True)
        digits = [Detection(*reading, box) for reading, box in readings if reading]
        digits = [digit for digit in digits if not _may_hide_another(image, digit)]
        dumbbells = find_dumbbells(image, self.ranges)
        return sorted(digits + tags + dumbbells, key=lambda found: found.box)


def _may_hide_another(image: Image, digit: Detection) -> bool:
    """A dumbbell on the left can make a 5 of a 6, and a 1 of any stem with a stroke to its left."""
    doubtful = digit.label == "1" or digit.confidence < SURE_BESIDE_COLOR
    return doubtful and has_color_on_left(image, digit.box)
