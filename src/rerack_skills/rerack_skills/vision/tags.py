"""Reads ArUco tags among the dark marks that the search for digits has found."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Box, Detection, Image
from rerack_core.props import LABELS
from rerack_core.tags import CELLS, tag_cells
from rerack_skills.vision.boxes import grown, hull, window

NARROWEST = 0.3  # width over height
LEAST_FILL = 0.6  # of its box, as by a square that is turned 20 degrees
LEAST_SOLIDITY = 0.92  # of its convex hull
CELL_PX = 5
_SQUARE = CELLS * CELL_PX * np.array([(0, 0), (0, 1), (1, 1), (1, 0)], np.float32) - 0.5
_LABELS_BY_CELLS = {
    np.rot90(tag_cells(label), turns).tobytes(): str(label)
    for label in LABELS
    for turns in range(4)
}


def split_off_tags(image: Image, boxes: Sequence[Box]) -> tuple[list[Detection], list[Box]]:
    """The tags 1 to 9, and the boxes that are no part of any tag. `boxes` has the tallest first."""
    tags: list[Detection] = []
    squares: list[Box] = []
    others: list[Box] = []
    for box in boxes:
        if any(hull(square, box) == square for square in squares):
            continue
        cells = _cells_of(image, box) if box.width >= NARROWEST * box.height else None
        if cells is None:
            others.append(box)
            continue
        squares.append(box)
        # Every cell must match: no error is mended, so a doubtful tag is left unread.
        if label := _LABELS_BY_CELLS.get(cells.tobytes()):
            tags.append(Detection(label, 1.0, box))
    return tags, others


def _cells_of(image: Image, box: Box) -> NDArray[np.bool_] | None:
    """True where white, if the mark has four corners and a black border round some white."""
    grey = cv2.cvtColor(image[window(grown(box, 1))], cv2.COLOR_RGB2GRAY)
    darkest, brightest, _, _ = cv2.minMaxLoc(grey)
    middle = (darkest + brightest) / 2
    ink = cv2.compare(grey, middle, cv2.CMP_LT)
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    outline = max(outlines, key=cv2.contourArea)
    area = cv2.contourArea(outline)
    if area < LEAST_FILL * (box.width - 3) * (box.height - 3):
        return None
    convex = cv2.convexHull(outline, clockwise=True)
    corners = cv2.approxPolyDP(convex, 0.025 * cv2.arcLength(convex, True), True)
    if len(corners) != 4 or area < LEAST_SOLIDITY * cv2.contourArea(convex):
        return None
    points = corners[:, 0].astype(np.float32)
    points += 0.5 * np.sign(points - points.mean(axis=0))  # an outline runs through pixels' centres
    side = CELLS * CELL_PX
    flat = cv2.warpPerspective(grey, cv2.getPerspectiveTransform(points, _SQUARE), (side, side))
    cells = flat[CELL_PX // 2 :: CELL_PX, CELL_PX // 2 :: CELL_PX] > middle
    return cells if 0 < cells.sum() == cells[1:-1, 1:-1].sum() else None
