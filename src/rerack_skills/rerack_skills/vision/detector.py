"""Puts the colour search and a digit reader together."""

import math
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from rerack_core.body import Detection, Guess, GuessingDetector, Image
from rerack_core.errors import InputError
from rerack_core.props import COURSE_PROPS, Catalogue
from rerack_skills.vision import color_ranges, network
from rerack_skills.vision.boxes import scaled, shrunk
from rerack_skills.vision.candidates import SHORTEST_PX, Reader, find_candidates, has_color_on_left
from rerack_skills.vision.dumbbells import find_dumbbells
from rerack_skills.vision.models import Model, load_model
from rerack_skills.vision.tags import split_off_tags

LONGEST_SIDE_PX = 1280  # larger pictures are shrunk first
SURE_BESIDE_COLOR = 0.97  # the confidence needed where a dumbbell may hide a part
SURE_OF_A_MODEL = 0.8  # the confidence needed of a user's own model
LEAST_CHANCE = 0.2  # of a mark's likeliest digit, for it to be worth a guess


def make_detector(
    reader: str | Model = "builtin",
    colors: Path | None = None,
    weights: Path | None = None,
    props: Catalogue = COURSE_PROPS,
) -> GuessingDetector:
    """A function from an RGB image to its dumbbells, digits and tags, from left to right.

    `reader` is "builtin", "easyocr", a Model, or a name that `load_model` takes. `colors` and
    `weights` name files to use in place of the shipped colour ranges and built-in reader. Raises
    InputError, or MissingPartError if the reader needs a library that is absent.
    """
    ranges = color_ranges.load_color_ranges(Path(colors or color_ranges.DEFAULT_FILE))
    labels = {prop.appearance.mark: prop.label for prop in props.values() if prop.appearance.mark}
    digits: Reader
    if reader == "builtin":
        digits = network.NetworkReader(Path(weights or network.DEFAULT_FILE))
    elif weights:
        raise InputError(f"{weights}: only the builtin reader takes weights. Leave them out.")
    elif reader == "easyocr":
        from rerack_skills.vision.easyocr_reader import EasyOcrReader

        digits = EasyOcrReader()
    else:
        return _Detector(ranges, labels, load_model(reader) if isinstance(reader, str) else reader)
    return _Detector(ranges, labels, partial(_read_marks, digits), digits.sure)


@dataclass(frozen=True)
class _Detector:
    ranges: color_ranges.ColorRanges
    labels: dict[str, str]  # of the props, by their marks
    model: Model
    sure: float = SURE_OF_A_MODEL

    def __call__(self, image: Image) -> list[Detection]:
        return self.look(image)[0]

    def look(self, image: Image) -> tuple[list[Detection], list[Guess]]:
        factor = math.ceil(max(image.shape[:2]) / LONGEST_SIDE_PX)
        if min(image.shape[:2]) <= factor * SHORTEST_PX:
            return [], []
        if factor > 1:
            detections, guesses = self.look(shrunk(image, factor))
            return (
                [replace(found, box=scaled(found.box, factor)) for found in detections],
                [replace(guess, box=scaled(guess.box, factor)) for guess in guesses],
            )
        guesses = [guess for guess in self.model(image) if guess.chances]
        # A model's classes that are no prop's mark stay guesses.
        digits = [
            replace(best, label=self.labels[best.label])
            for best in map(_likeliest, guesses)
            if best.label in self.labels and best.confidence >= self.sure
        ]
        dumbbells = find_dumbbells(image, self.ranges)
        return sorted(digits + dumbbells, key=lambda found: found.box), guesses


def _read_marks(reader: Reader, image: Image) -> list[Guess]:
    tags, boxes = split_off_tags(image, find_candidates(image))
    digits = [
        Guess(box, chances)
        for box, chances in zip(boxes, reader(image, boxes), strict=True)
        if max(chances.values(), default=0) >= LEAST_CHANCE
    ]
    return [
        *(guess for guess in digits if not _may_hide_another(image, _likeliest(guess))),
        *(Guess(tag.box, {tag.label: tag.confidence}) for tag in tags),
    ]


def _likeliest(guess: Guess) -> Detection:
    label = max(guess.chances, key=guess.chances.__getitem__)
    return Detection(label, float(guess.chances[label]), guess.box)


def _may_hide_another(image: Image, digit: Detection) -> bool:
    """A dumbbell on the left can make a 5 of a 6, and a 1 of any stem with a stroke to its left."""
    doubtful = digit.label == "1" or digit.confidence < SURE_BESIDE_COLOR
    return doubtful and has_color_on_left(image, digit.box)
