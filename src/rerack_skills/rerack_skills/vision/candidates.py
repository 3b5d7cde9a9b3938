"""Finds dark marks that could be digits, and cuts them out for a reader."""

from collections.abc import Sequence
from typing import Protocol

import cv2
import numpy as np

from rerack_core.body import Box, Image
from rerack_skills.vision.boxes import boxes_of, window

SHORTEST_PX = 14
NARROWEST, WIDEST = 0.14, 1.2  # width over height
MOST_CANDIDATES = 200

THIN_STROKE = np.ones((13, 13), np.uint8)
COARSE = 4
# Ink is darker than these, by the level of its paper. Blur leaves a thin stroke faint, but a
# broad one must be darker than a face in shade.
_LEVELS = np.arange(256)
THIN_INK = np.clip(0.86 * _LEVELS - 4, 0, 255).astype(np.uint8)
BROAD_INK = np.clip(0.42 * _LEVELS - 2, 0, 255).astype(np.uint8)

PATCH_ROWS, PATCH_COLUMNS = 32, 24


class Reader(Protocol):
    def __call__(self, image: Image, boxes: Sequence[Box], /) -> list[tuple[str, float] | None]:
        """The digit and its confidence for each box, or None where it is unsure."""


def brightness_of(image: Image) -> Image:
    """The strongest channel, in which a dumbbell is about as bright as a block."""
    red, green, blue = cv2.split(image)
    return cv2.max(cv2.max(red, green), blue)


def find_candidates(image: Image) -> list[Box]:
    """Boxes of ink, of a digit's proportions and clear of the frame's edge."""
    rows, columns = image.shape[:2]
    boxes = [
        box
        for box in boxes_of(_ink_of(brightness_of(image)))
        if box.height >= SHORTEST_PX
        and NARROWEST <= box.width / box.height <= WIDEST
        and 0 < box.x < columns - box.width
        and 0 < box.y < rows - box.height
    ]
    return sorted(boxes, key=lambda box: -box.height)[:MOST_CANDIDATES]


def _ink_of(brightness: Image) -> Image:
    smooth = cv2.GaussianBlur(brightness, (3, 3), 0)
    # A closing wipes out whatever is narrower than its kernel, and leaves the paper.
    thin = cv2.LUT(cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, THIN_STROKE), THIN_INK)
    coarse = np.ascontiguousarray(smooth[::COARSE, ::COARSE])
    side = max(min(coarse.shape) // 4, 7) | 1
    paper = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    broad = cv2.resize(cv2.LUT(paper, BROAD_INK), smooth.shape[::-1])
    return cv2.compare(smooth, cv2.max(thin, broad), cv2.CMP_LT)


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
    """What the network sees. Channel 0 has ink at 0 and paper at 160; channel 1 is colourfulness."""
    red, green, blue = cv2.split(cut_out(image, box, (PATCH_COLUMNS, PATCH_ROWS)))
    brightness = cv2.max(cv2.max(red, green), blue)
    chroma = brightness - cv2.min(cv2.min(red, green), blue)
    levels = np.sort(brightness[3:-3, 3:-3], axis=None, kind="stable")
    ink, paper = int(levels[0]), int(levels[int(0.85 * levels.size)])
    gain = 160 / max(paper - ink, 8)
    stretched = cv2.addWeighted(brightness, gain, brightness, 0, -gain * ink)
    return cv2.merge([stretched, cv2.convertScaleAbs(chroma, alpha=160 / max(paper, 8))])
