"""Finds dumbbells by their colour."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Box, Detection, Image
from rerack_core.geometry import Array
from rerack_skills.vision.boxes import band_of, boxes_of, gaps, grown, hull, scaled, shrunk, window
from rerack_skills.vision.color_ranges import ColorRanges

GLANCE, SHRINK = 4, 2
SQUARE = np.ones((3, 3), np.uint8)
TALLNESS = 3  # a dumbbell's height over its width, at most
STRONGEST_CAST = 1.35  # the largest factor by which a channel is corrected
MOST_PIECES = 64  # bounds the time that a cluttered frame takes


def find_dumbbells(image: Image, ranges: ColorRanges) -> list[Detection]:
    """The patches of each colour in a frame."""
    # A glance at every fourth pixel gives the cast, and the rows worth a closer look.
    size = (image.shape[1] // GLANCE, image.shape[0] // GLANCE)
    glance = cv2.resize(image, size, interpolation=cv2.INTER_NEAREST)
    glance_hsv = cv2.cvtColor(glance, cv2.COLOR_RGB2HSV)
    strong = cv2.inRange(glance_hsv, (0, 0.75 * ranges.saturation, ranges.chroma), (255.0,) * 3)
    rows = band_of(strong.any(axis=1), GLANCE, margin=3 * GLANCE)
    if rows.stop == 0:
        return []
    balanced = cv2.transform(shrunk(image[rows], SHRINK), balance_of(glance, glance_hsv))
    dumbbells = []
    for found in _find_in(cv2.cvtColor(balanced, cv2.COLOR_RGB2HSV), ranges):
        box = scaled(found.box, SHRINK)
        dumbbells.append(replace(found, box=box._replace(y=box.y + rows.start)))
    return dumbbells


def _find_in(hsv: Image, ranges: ColorRanges) -> list[Detection]:
    hue, saturation, value = cv2.split(hsv)
    chroma = cv2.multiply(saturation, value, scale=1 / 255)
    colored = (saturation >= round(ranges.rim_saturation)) & (chroma >= round(ranges.chroma))
    numbers = cv2.LUT(hue, ranges.number_by_hue) * colored
    # A core pixel is vivid, with only its own colour around it. Speckle has no core, nor have
    # lines, nor the fringe of a third colour where two dumbbells overlap.
    vivid = saturation >= round(ranges.saturation)
    lowest = cv2.erode(numbers, SQUARE)
    cores = lowest * (vivid & (lowest == cv2.dilate(numbers, SQUARE)))

    dumbbells = []
    for number, name in enumerate(ranges.names, 1):
        core = (cores == number).view(np.uint8)
        if not cv2.countNonZero(core):
            continue
        pieces = sorted(boxes_of(core), key=lambda box: -box.width * box.height)[:MOST_PIECES]
        for box in _joined([grown(piece, 1) for piece in pieces], colored):
            confidence = cv2.mean(saturation[window(box)], core[window(box)])[0] / 255
            dumbbells.append(Detection(name, confidence, _with_thin_parts(box, numbers, number)))
    return dumbbells


def _with_thin_parts(box: Box, numbers: Image, number: int) -> Box:
    """A far handle has no core, nor has the strip of a cube that a nearer dumbbell leaves."""
    down = max(0, TALLNESS * box.width - box.height) + 1
    reach = Box(box.x - 2, box.y - down, box.width + 4, box.height + 2 * down)
    rows, columns = window(reach)
    x, y, width, height = cv2.boundingRect((numbers[rows, columns] == number).view(np.uint8))
    return Box(columns.start + x, rows.start + y, width, height)


def balance_of(image: Image, hsv: Image) -> Array:
    """A matrix that turns the greyish pixels grey. A cast can move magenta to pink's hue."""
    greyish = cv2.inRange(hsv, (0, 0, 20), (180, 115, 250))
    if cv2.countNonZero(greyish) < 0.05 * greyish.size:
        return np.eye(3)
    means = np.array(cv2.mean(image, greyish)[:3])
    gains = np.clip(means.mean() / means, 1 / STRONGEST_CAST, STRONGEST_CAST)
    return np.diag(gains / gains.max())


def _joined(pieces: list[Box], colored: NDArray[np.bool_]) -> list[Box]:
    """Join what one dumbbell shows as when its handle is thin, hidden or out of the frame."""
    wholes: list[Box] = []
    for piece in pieces:
        while near := [whole for whole in wholes if _belong_together(whole, piece, colored)]:
            wholes.remove(near[0])
            piece = hull(near[0], piece)
        wholes.append(piece)
    return wholes


def _belong_together(a: Box, b: Box, colored: NDArray[np.bool_]) -> bool:
    across, down = gaps(a, b)
    height = max(a.height, b.height)
    if across <= height / 2:
        return down <= 2 * height
    # Side by side, they are one if a nearer dumbbell fills the space between.
    between = Box(max(a.x, b.x) - across, max(a.y, b.y), across, -down)
    return down < 0 and bool(colored[window(between)].mean() > 0.7)
