"""Turns drawn scenes into labelled patches, through the same search that runs on the robot."""

import random
import string
from collections.abc import Iterator, Sequence
from pathlib import Path

from rerack_core.body import Box, Image
from rerack_gym.digits.scenes import Painter, Scene, glyph_of
from rerack_skills.vision.boxes import overlap
from rerack_skills.vision.candidates import find_candidates, patch_of

NO_DIGIT = 0
Answers = tuple[int, int]  # either class is right

# Marks that are easily confused come up more often.
DIGITS = "1123456789"
OTHER_MARKS = string.ascii_letters + "#%&?!/()[]+<>$@" + 3 * "00BBDGIJOSSTZZAbgq"


def examples(families: Sequence[Sequence[Path]], seed: int) -> Iterator[tuple[Image, Answers]]:
    """An endless stream of patches, each with the answers that are right for it."""
    rng, painter = random.Random(f"marks {seed}"), Painter(seed)
    while True:
        mark = rng.choice(DIGITS if rng.random() < 0.68 else OTHER_MARKS)
        glyph = glyph_of(mark, rng.choice(rng.choice(families)))
        digit = int(mark) if mark in DIGITS else NO_DIGIT
        if mark == "1" and _is_bare_stroke(glyph):
            digit = NO_DIGIT
        if mark in "il" and not _is_bare_stroke(glyph):
            continue  # with serifs it is another font's 1
        scene = painter.scene(glyph)
        for box in find_candidates(scene.image):
            yield patch_of(scene.image, box), _answers(scene, box, digit)


def _is_bare_stroke(glyph: Image) -> bool:
    """Such a 1 cannot be told from an I, or from the edge of a door."""
    widths = (glyph > 127).sum(axis=1)
    return bool(widths.max() < 1.3 * widths[len(widths) * 2 // 3])


def _answers(scene: Scene, box: Box, digit: int) -> Answers:
    fit = overlap(box, scene.ink)
    if not scene.upright or scene.hidden > 0.25 or fit < 0.4:
        return NO_DIGIT, NO_DIGIT
    if scene.hidden > 0.02 or scene.turn_deg > 62 or fit < 0.55:
        return digit, NO_DIGIT
    return digit, digit
