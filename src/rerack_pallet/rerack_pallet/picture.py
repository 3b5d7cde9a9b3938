"""Draws stacks in three dimensions, with a depth buffer, so it needs no graphics driver."""

import colorsys
import itertools
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rerack_pallet.arrays import Floats, Integers
from rerack_pallet.packing import Packed
from rerack_pallet.rules import Size

PIXELS = 640
SAMPLES = 2  # along each side of a pixel
BEARING, ELEVATION = math.radians(35), math.radians(27)
RIGHT = np.array([-math.sin(BEARING), math.cos(BEARING), 0])
TO_EYE = np.array(
    [*(math.cos(ELEVATION) * f(BEARING) for f in (math.cos, math.sin)), math.sin(ELEVATION)]
)
DOWN = np.cross(RIGHT, TO_EYE)
SHADES = np.array([0.8, 0.62, 1.0])  # of the faces across x, y and z
WOOD, INK = (196, 164, 120), (40, 40, 40)
CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))


def draw_pallet(pallet: Size, packed: Sequence[Packed], caption: str = "") -> Image.Image:
    """Each box that shows enough of a face bears its number."""
    deck = 0.04 * max(pallet.length, pallet.width)
    boxes = np.array([(0, 0, -deck, *pallet[:2], deck), *(box.placement for box in packed)])
    # Far headroom would only make the stack small.
    top = min(pallet.height, max(2 * max(pallet[:2]), (boxes[:, 2] + boxes[:, 5]).max()))
    outline = (CORNERS * (*pallet[:2], top + deck) - (0, 0, deck)) @ np.array([RIGHT, DOWN]).T
    scale = 0.88 * PIXELS * SAMPLES / np.ptp(outline, axis=0).max()
    shift = PIXELS * SAMPLES * np.array([0.5, 0.52]) - scale * outline.mean(axis=0)
    faces = _faces(boxes * scale, shift)
    colours = np.array([WOOD, *(_colour(box.number) for box in packed)])
    palette = np.vstack([(colours[:, None] * SHADES[:, None]).reshape(-1, 3), [255] * 3])
    pixels = palette.astype(np.uint8)[faces]
    pixels[(faces != np.roll(faces, 2, 0)) | (faces != np.roll(faces, 2, 1))] = INK
    picture = Image.fromarray(pixels).reduce(SAMPLES)
    _label(picture, faces[::SAMPLES, ::SAMPLES], packed, caption)
    return picture


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    """One picture of them all."""
    columns = math.ceil(len(pictures) ** 0.5)
    sheet = Image.new("RGB", (PIXELS * columns, PIXELS * -(-len(pictures) // columns)), "white")
    for k, picture in enumerate(pictures):
        sheet.paste(picture, (PIXELS * (k % columns), PIXELS * (k // columns)))
    return sheet


def _faces(boxes: Floats, shift: Floats) -> Integers:
    """For each pixel, 3 x the nearest box + the axis across its face, or -1."""
    depths = np.full((PIXELS * SAMPLES,) * 2, -np.inf, np.float32)
    faces = np.full(depths.shape, -1, np.int32)
    for k, box in enumerate(boxes):
        outline = (box[:3] + CORNERS * box[3:]) @ np.array([RIGHT, DOWN]).T + shift
        (left, top), (right, bottom) = outline.min(0).astype(int), outline.max(0).astype(int) + 1
        across, down = np.arange(left, right) - shift[0], np.arange(top, bottom)[:, None] - shift[1]
        # Where each pixel's ray crosses the planes of the box's near faces.
        rays = [across * RIGHT[axis] + down * DOWN[axis] for axis in range(3)]
        near = ((box[:3] + box[3:])[:, None, None] - rays) / TO_EYE[:, None, None]
        far = near - (box[3:] / TO_EYE)[:, None, None]
        depth, window = near.min(axis=0), np.s_[top:bottom, left:right]
        shown = (depth > far.max(axis=0)) & (depth > depths[window])
        depths[window][shown], faces[window][shown] = depth[shown], 3 * k + near[:, shown].argmin(0)
    return faces


def _colour(number: int) -> list[float]:
    return [255 * part for part in colorsys.hsv_to_rgb(number * 0.618 % 1, 0.42, 0.98)]


def _label(picture: Image.Image, faces: Integers, packed: Sequence[Packed], caption: str) -> None:
    from matplotlib.font_manager import findfont

    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(findfont("DejaVu Sans"), 13)
    pen.text((PIXELS / 2, 16), caption, INK, font, "mm")
    rows, columns = np.nonzero(faces >= 0)
    sums = (
        np.bincount(faces[rows, columns], weights, 3 * len(packed) + 3)
        for weights in (None, columns, rows)
    )
    areas, xs, ys = sums
    for k, box in enumerate(packed, 1):
        face = 3 * k + areas[3 * k : 3 * k + 3].argmax()
        if areas[face] > 350:
            x, y = int(xs[face] / areas[face]), int(ys[face] / areas[face])
            if (faces[y - 5 : y + 6, x - 6 : x + 7] == face).all():
                pen.text((x, y), str(box.number), INK, font, "mm")
