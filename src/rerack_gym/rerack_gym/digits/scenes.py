"""Draws small pictures of a marked face, as a camera might see it."""

import math
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from rerack_core.body import Box, Image
from rerack_core.geometry import Array
from rerack_core.network import Floats
from rerack_core.props import COLORS
from rerack_skills.vision.boxes import window

GLYPH_PX = 96
CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
SUBPIXEL_BITS = 4
MOST_NOISE = 4.0


@dataclass(frozen=True)
class Scene:
    """A drawn picture, with the truth about its mark."""

    image: Image
    ink: Box  # all of it, hidden or not
    hidden: float  # the part of the ink that something covers
    turn_deg: float  # from face-on
    upright: bool


@cache
def glyph_of(text: str, font: Path) -> Image:
    """The ink, cropped tight."""
    canvas = Picture.new("L", (4 * GLYPH_PX, 3 * GLYPH_PX))
    face = ImageFont.truetype(str(font), round(1.4 * GLYPH_PX))
    ImageDraw.Draw(canvas).text((2 * GLYPH_PX, GLYPH_PX), text, fill=255, font=face, anchor="mm")
    return np.asarray(canvas.crop(canvas.getbbox()))


class Painter:
    """Lengths on the face are in heights of its mark."""

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)  # for single numbers it is much quicker than NumPy's
        self._noise = np.random.default_rng(seed).standard_normal((400, 400, 3), dtype=np.float32)

    def scene(self, glyph: Image) -> Scene:
        rng = self._rng
        height_px = 16 * 4.5 ** (rng.random() ** 1.5)
        side = round(2.0 * height_px) + 16
        upright = rng.random() > 0.07
        turn_deg = rng.uniform(0, 62) if rng.random() > 0.15 else rng.uniform(62, 86)
        view = self._view(height_px, side, turn_deg, upright)
        paper = 40 * 6.3 ** rng.random()
        image = self._face(view, side, paper)
        ink = self._ink(glyph, view, side)
        cover = ink * np.float32((1 - 0.25 * rng.random() ** 3) / 255)
        image *= 1 - cover
        image = cv2.cvtColor(image, cv2.COLOR_GRAY2RGB)
        box = Box(*cv2.boundingRect((ink > 50).view(np.uint8)))
        seen = ink.copy()
        if (chance := rng.random()) < 0.25:
            self._hide_by_block(image, seen, box, paper)
        elif chance < 0.45:
            self._hide_by_dumbbell(image, seen, box, paper)
        photo = self._photographed(image, height_px)
        if rng.random() < 0.15:
            frame = self._frame_beside(box, side)
            photo, seen = photo[window(frame)], seen[window(frame)]
            box = box._replace(x=box.x - frame.x, y=box.y - frame.y)
        hidden = 1 - cv2.sumElems(seen)[0] / max(cv2.sumElems(ink)[0], 1)
        return Scene(photo, box, hidden, turn_deg, upright)

    def _frame_beside(self, ink: Box, side: int) -> Box:
        """A frame with one edge near the ink, or through it."""
        gap = round(self._rng.uniform(-0.3, 0.25) * ink.width)
        left, top = max(0, ink.x - gap), max(0, ink.y - gap)
        right, bottom = max(8, ink.x + ink.width + gap), max(8, ink.y + ink.height + gap)
        frames = (
            (left, 0, side, side),
            (0, top, side, side),
            (0, 0, right, side),
            (0, 0, side, bottom),
        )
        return Box(*self._rng.choice(frames))

    def _view(self, height_px: float, side: int, turn_deg: float, upright: bool) -> Array:
        """The homography from the face to the picture."""
        rng = self._rng
        turn = math.radians(turn_deg) * rng.choice((-1, 1))
        pitch, roll, spin = rng.gauss(0, 0.17), rng.gauss(0, rng.choice((0.02, 0.16))), 0.0
        if not upright:  # a top face
            turn, pitch, spin = 0.0, rng.uniform(0.75, 1.4), rng.uniform(0.8, math.tau - 0.8)
        axes = np.eye(3)
        for vector in ((0, 0, spin), (0, turn, 0), (pitch, 0, 0), (0, 0, roll)):
            axes = cv2.Rodrigues(np.array(vector, float))[0] @ axes
        distance = 2.5 * 10 ** rng.random()
        focal = height_px * distance
        middle = side / 2 + rng.random()
        # A level camera sees the rows of a turned face slope, if the face is above or below it.
        slope = rng.gauss(0, 0.22) * math.sin(turn)
        stretch = rng.uniform(0.85, 1.25)
        lens = np.array([[focal * stretch, 0, middle], [focal * slope, focal, middle], [0, 0, 1]])
        return lens @ np.c_[axes[:, :2], (0, 0, distance)]

    def _face(self, view: Array, side: int, paper: float) -> Floats:
        rng = self._rng
        image = np.full((side, side), paper * 2 ** rng.uniform(-1.2, 1.1), np.float32)
        image[:, rng.randrange(side) :] = paper * 2 ** rng.uniform(-1.2, 1.1)
        half = 1.127 if rng.random() < 0.8 else rng.uniform(0.8, 1.6)
        corners = cv2.perspectiveTransform(half * CORNERS[None], view)[0]
        self._fill(image, corners, paper)
        self._outline(image, corners, paper)
        return image

    def _ink(self, glyph: Image, view: Array, side: int) -> Image:
        rng = self._rng
        aspect = glyph.shape[1] / glyph.shape[0]
        corners = cv2.perspectiveTransform(CORNERS[None] * (aspect / 2, 0.5), view)[0]
        glyph = cv2.copyMakeBorder(glyph, 6, 6, 6, 6, cv2.BORDER_CONSTANT)
        if rng.random() < 0.3:
            glyph = cv2.dilate(
                glyph, np.ones((rng.choice((1, 3, 5)), rng.choice((3, 5, 7))), np.uint8)
            )
        # Like a renderer's mipmap, this blurs a slanted face along both axes.
        across, down = (math.dist(corners[0], corners[i]) for i in (1, 3))
        scales = np.array([across / glyph.shape[1], down / glyph.shape[0]])
        if rng.random() < 0.6:
            scales[:] = max(scales.min(), scales.max() / 4)
        size = np.maximum(2, scales * glyph.shape[::-1] * rng.uniform(0.8, 2)).astype(int)
        small = cv2.resize(glyph, size.tolist(), interpolation=cv2.INTER_AREA)
        inner = size * (0.5 - 6 / np.array(glyph.shape[::-1]))
        source = (size - 1) / 2 + CORNERS * inner
        warp = cv2.getPerspectiveTransform(source.astype(np.float32), corners.astype(np.float32))
        return cv2.warpPerspective(small, warp, (side, side))

    def _hide_by_block(self, image: Floats, seen: Image, ink: Box, paper: float) -> None:
        rng, side = self._rng, len(image)
        edge = ink.x + ink.width * rng.uniform(-0.25, 1.25)
        far = -side if (edge < ink.x + ink.width / 2) == (rng.random() < 0.7) else 2 * side
        top = -side if rng.random() < 0.85 else ink.y + ink.height * rng.uniform(0.2, 1.1)
        if top > 0 and rng.random() < 0.5:
            edge = side - far
        corners = np.array([[edge, top], [far, top], [far, 2 * side], [edge, 2 * side]])
        level = paper if rng.random() < 0.4 else paper * 2 ** rng.uniform(-1.2, 1.2)
        self._fill(image, corners, (level,) * 3)
        self._outline(image, corners, level)
        self._fill(seen, corners, 0)

    def _hide_by_dumbbell(self, image: Floats, seen: Image, ink: Box, paper: float) -> None:
        rng = self._rng
        cube = ink.height * 0.36 * 5 ** (rng.random() ** 2)
        x = ink.x + ink.width / 2 + rng.uniform(-0.75, 0.75) * (ink.width + cube)
        top = ink.y + 1.35 * ink.height - cube * rng.uniform(1.9, 2.5)
        color = np.array(rng.choice(list(COLORS.values()))) * paper * 2 ** rng.uniform(-1.1, 1.1)
        for row, width in enumerate((rng.uniform(1, 1.4), 0.4, 1.2)):
            corners = (x, top + (row + 0.5) * cube) + CORNERS * (width * cube / 2, cube / 2)
            self._fill(image, corners, (color * rng.uniform(0.7, 1)).tolist())
            self._fill(seen, corners, 0)

    def _fill(self, image: Image | Floats, corners: Array, color: object) -> None:
        points = (corners * 2**SUBPIXEL_BITS).astype(np.int32)
        cv2.fillConvexPoly(image, points, color, cv2.LINE_8, SUBPIXEL_BITS)

    def _outline(self, image: Floats, corners: Array, paper: float) -> None:
        level = paper * (1 - 0.5 * self._rng.random() ** 2)
        cv2.polylines(image, [corners.round().astype(np.int32)], True, (level,) * 3)

    def _photographed(self, image: Floats, height_px: float) -> Image:
        rng = self._rng
        blur = 0.2 + rng.random() ** 1.5 * min(1.0 + height_px / 60, 2.0)
        image = cv2.GaussianBlur(image, (0, 0), blur * rng.uniform(1, 1.25), sigmaY=blur)
        image = cv2.transform(image, np.diag([rng.uniform(0.8, 1.2) for _ in range(3)]))
        side = len(image)
        row, column = (rng.randrange(len(self._noise) - side) for _ in range(2))
        noise = self._noise[row : row + side, column : column + side]
        return cv2.addWeighted(image, 1, noise, rng.uniform(0, MOST_NOISE), 0, dtype=cv2.CV_8U)
