"""Finds dark marks that could be digits, and cuts them out for a reader."""

from collections.abc import Sequence
from itertools import compress
from typing import Protocol

import cv2
import numpy as np

from rerack_core.body import Box, Image
from rerack_skills.vision.boxes import band_of, boxes_of, grown, window

SHORTEST_PX = 14  # a smaller digit cannot be read
NARROWEST, WIDEST = 0.14, 1.2  # width over height
MOST_CANDIDATES = 200  # bounds the time that a cluttered frame takes

THIN_STROKE = np.ones((13, 13), np.uint8)
COARSE = 4
# Ink is darker than these, by the level of its paper. Blur leaves a thin stroke faint, but a
# broad one must be darker than a face in shade.
THIN_INK, BROAD_INK = 0.86, 0.42
NOISE_LEVELS, COLOR_NOISE_LEVELS = 4, 20
VIVID = 0.4  # a colour's weakest channel over its strongest, at most
BLURRED_RIM = np.ones((3, 3), np.uint8)
TIP = 0.3  # of a digit's height: so much ink may touch the frame's left or right edge

PATCH_ROWS, PATCH_COLUMNS = 32, 24


class Reader(Protocol):
    """Gives the probability of each digit, for each box of a frame."""

    sure: float  # the least probability at which its reading counts as a detection

    def __call__(self, image: Image, boxes: Sequence[Box], /) -> list[dict[str, float]]:
        """For each box, the probability of each digit that it may hold."""


def brightness_of(image: Image) -> Image:
    """The strongest channel, in which a dumbbell is about as bright as a block."""
    red, green, blue = cv2.split(image)
    return cv2.max(cv2.max(red, green), blue)


def find_candidates(image: Image) -> list[Box]:
    """Boxes of grey or black ink, of a digit's proportions and whole in the frame."""
    # Rows of plain floor or sky are most of a robot's view, and need no closer look.
    grey = cv2.cvtColor(image[::COARSE], cv2.COLOR_RGB2GRAY)
    rows = band_of(grey.min(axis=1) < 0.75 * grey.max(axis=1), COARSE, margin=16)
    if rows.stop == 0:
        return []
    band = image[rows]
    ink = _ink_of(band, broadest_px=max(min(image.shape[:2]) // 4, 28))
    boxes = [
        box._replace(y=box.y + rows.start)
        for box in boxes_of(ink)
        if box.height >= SHORTEST_PX
        and NARROWEST <= box.width / box.height <= WIDEST
        and not _is_cut(box, band)
    ]
    return sorted(boxes, key=lambda box: -box.height)[:MOST_CANDIDATES]


def _ink_of(image: Image, broadest_px: int) -> Image:
    red, green, blue = cv2.split(image)
    smooth = cv2.GaussianBlur(cv2.max(cv2.max(red, green), blue), (3, 3), 0)
    weakest = cv2.GaussianBlur(cv2.min(cv2.min(red, green), blue), (3, 3), 0)
    # A closing wipes out whatever is narrower than its kernel, and leaves the paper.
    near_paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, THIN_STROKE)
    coarse = np.ascontiguousarray(smooth[::COARSE, ::COARSE])
    broad_stroke = np.ones((broadest_px // COARSE | 1,) * 2, np.uint8)
    far_paper = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, broad_stroke)
    broad = cv2.resize(_faded(far_paper, BROAD_INK), smooth.shape[::-1])
    dark = cv2.compare(smooth, cv2.max(_faded(near_paper, THIN_INK), broad), cv2.CMP_LT)
    # A dumbbell is often darker than the paper, and would merge with a digit that it touches.
    vivid = cv2.compare(weakest, _faded(smooth, VIVID, COLOR_NOISE_LEVELS), cv2.CMP_LT)
    return cv2.subtract(dark, cv2.dilate(vivid, BLURRED_RIM))


def _faded(paper: Image, factor: float, noise_levels: int = NOISE_LEVELS) -> Image:
    return cv2.addWeighted(paper, factor, paper, 0, -noise_levels * factor)


def _is_cut(box: Box, image: Image) -> bool:
    """Whether the ink itself, and not just its blur or a tip, reaches the picture's edge."""
    rows, columns = image.shape[:2]
    touches = (box.y == 0, box.y + box.height == rows, box.x == 0, box.x + box.width == columns)
    if not any(touches):
        return False
    mark = brightness_of(image[window(box)])
    ink = mark < (int(mark.min()) + int(mark.max())) / 2
    cut = (ink[0].any(), ink[-1].any(), ink[:, 0].mean() > TIP, ink[:, -1].mean() > TIP)
    return any(compress(cut, touches))


def has_color_on_left(image: Image, box: Box) -> bool:
    """Whether something vivid adjoins the box, and may hide a part of its digit."""
    around = image[window(grown(box._replace(width=box.width // 2), 2))]
    _, saturation, value = cv2.split(cv2.cvtColor(around, cv2.COLOR_RGB2HSV))
    # Black ink has any saturation, by its noise.
    return bool(((saturation > 180) & (value > 0.4 * value.max())).sum() > box.height / 4)


def cut_out(image: Image, box: Box, size: tuple[int, int]) -> Image:
    """The box and enough around it to show what hides it, resized to (columns, rows)."""
    across, down = round(0.25 * box.height - 0.05 * box.width), round(0.16 * box.height)
    wide = Box(box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down)
    crop = image[window(wide)]
    top, left = max(0, -wide.y), max(0, -wide.x)
    bottom, right = wide.height - top - crop.shape[0], wide.width - left - crop.shape[1]
    crop = cv2.copyMakeBorder(crop, top, bottom, left, right, cv2.BORDER_REPLICATE)
    if wide.height > 2 * size[1]:
        # Averaging is quick only by a whole factor.
        crop = cv2.resize(crop, (4 * size[0], 4 * size[1]))
        return cv2.resize(crop, size, interpolation=cv2.INTER_AREA)
    return cv2.resize(crop, size)


def patch_of(image: Image, box: Box) -> Image:
    """What the network sees: brightness, with ink at 0 and paper at 160, and colourfulness."""
    red, green, blue = cv2.split(cut_out(image, box, (PATCH_COLUMNS, PATCH_ROWS)))
    brightness = cv2.max(cv2.max(red, green), blue)
    chroma = brightness - cv2.min(cv2.min(red, green), blue)
    levels = np.sort(brightness[3:-3, 3:-3], axis=None, kind="stable")
    ink, paper = int(levels[0]), int(levels[int(0.85 * levels.size)])
    gain = 160 / max(paper - ink, 8)
    stretched = cv2.addWeighted(brightness, gain, brightness, 0, -gain * ink)
    return cv2.merge([stretched, cv2.convertScaleAbs(chroma, alpha=160 / max(paper, 8))])
