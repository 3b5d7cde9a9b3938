"""Arithmetic on boxes of pixels."""

import cv2
import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Box, Image


def boxes_of(mask: Image) -> list[Box]:
    """A box for each connected region of the mask, those inside another's hole too."""
    # Tracing outlines takes a tenth of the time of labelling every pixel.
    outlines, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if tree is None:
        return []
    parents = tree[0, :, 3].tolist()
    return [Box(*cv2.boundingRect(o)) for o, p in zip(outlines, parents, strict=True) if p < 0]


def window(box: Box) -> tuple[slice, slice]:
    """The index of the box's pixels. It may reach past the image's edges."""
    return slice(max(0, box.y), box.y + box.height), slice(max(0, box.x), box.x + box.width)


def band_of(marked: NDArray[np.bool_], step: int, margin: int) -> slice:
    """The rows from the first mark to the last, where there is a mark for every `step` rows."""
    rows = step * np.flatnonzero(marked)
    return (
        slice(max(0, int(rows[0]) - margin), int(rows[-1]) + margin) if len(rows) else slice(0, 0)
    )


def grown(box: Box, margin: int) -> Box:
    """With a margin all round."""
    return Box(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)


def scaled(box: Box, factor: int) -> Box:
    """For a picture of another size."""
    return Box(*(factor * value for value in box))


def hull(a: Box, b: Box) -> Box:
    """The smallest box that holds them."""
    x, y = min(a.x, b.x), min(a.y, b.y)
    return Box(x, y, max(a.x + a.width, b.x + b.width) - x, max(a.y + a.height, b.y + b.height) - y)


def gaps(a: Box, b: Box) -> tuple[int, int]:
    """The space between two boxes, across and down. Negative where they overlap."""
    both = hull(a, b)
    return both.width - a.width - b.width, both.height - a.height - b.height


def overlap(a: Box, b: Box) -> float:
    """Intersection over union."""
    across, down = gaps(a, b)
    shared = min(across, 0) * min(down, 0)
    return shared / (a.width * a.height + b.width * b.height - shared)


def shrunk(image: Image, factor: int) -> Image:
    """Means of whole squares of pixels, so that `scaled` takes a box back exactly."""
    rows, columns = image.shape[0] // factor, image.shape[1] // factor
    whole = image[: rows * factor, : columns * factor]
    return cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA)
