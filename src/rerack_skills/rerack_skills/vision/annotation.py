"""Draws detections on a picture."""

from collections.abc import Iterable

import cv2

from rerack_core.body import Detection, Image

ORANGE = (255, 140, 0)  # no dumbbell has it
BLACK = (0, 0, 0)


def annotate(image: Image, detections: Iterable[Detection]) -> Image:
    """A copy of the image, with each box and its label."""
    canvas = image.copy()
    pen = max(1, round(max(image.shape) / 800))
    font, size = cv2.FONT_HERSHEY_SIMPLEX, 0.45 * pen
    for found in detections:
        x, y, width, height = found.box
        cv2.rectangle(canvas, (x - pen, y - pen), (x + width, y + height), ORANGE, pen)
        (text_width, text_height), below = cv2.getTextSize(found.label, font, size, pen)
        left = max(0, min(x - pen, image.shape[1] - text_width))
        top = max(0, y - pen - text_height - below)
        cv2.rectangle(
            canvas, (left, top), (left + text_width, top + text_height + below), ORANGE, -1
        )
        origin = (left, top + text_height + pen)
        cv2.putText(canvas, found.label, origin, font, size, BLACK, pen, cv2.LINE_AA)
    return canvas
