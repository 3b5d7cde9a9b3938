"""Draws a block's face. `python -m rerack_sim.faces FONT_FILE` redraws the shipped textures."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from rerack_core.props import COURSE_PROPS, LABELS
from rerack_core.tags import tag_cells
from rerack_sim.world import texture_of

SIDE_PX = 256
OVERSAMPLING = 4


def draw_face(text: str, font_file: Path) -> Image.Image:
    """A block's side, with a digit."""
    side = SIDE_PX * OVERSAMPLING
    glyph = Image.new("L", (2 * side, 2 * side))
    font = ImageFont.truetype(str(font_file), side // 2)
    ImageDraw.Draw(glyph).text((side, side), text, fill=255, font=font, anchor="mm")
    return _face_with(glyph.crop(glyph.getbbox()))


def draw_tag_face(label: int) -> Image.Image:
    """A block's side, with an ArUco tag."""
    ink = ~tag_cells(label).repeat(SIDE_PX, axis=0).repeat(SIDE_PX, axis=1)
    return _face_with(Image.fromarray(ink).convert("L"))


def _face_with(glyph: Image.Image) -> Image.Image:
    """Black on white, centred, at the course's height, with a thin outline round the face."""
    side = SIDE_PX * OVERSAMPLING
    block = COURSE_PROPS.largest_destination
    height = round(side * block.appearance.mark_height_m / block.width_m)
    glyph = glyph.resize((round(glyph.width * height / glyph.height), height))

    face = Image.new("L", (side, side), 255)
    face.paste(0, ((side - glyph.width) // 2, (side - glyph.height) // 2), glyph)
    ImageDraw.Draw(face).rectangle((0, 0, side - 1, side - 1), outline=90, width=OVERSAMPLING)
    return face.reduce(OVERSAMPLING).convert("RGB")


if __name__ == "__main__":
    for label in LABELS:
        draw_face(str(label), Path(sys.argv[1])).save(texture_of(label, False), optimize=True)
        draw_tag_face(label).save(texture_of(label, True), optimize=True)
