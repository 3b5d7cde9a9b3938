"""Draws a block's face. `python -m rerack_sim.faces FONT_FILE` redraws the shipped textures."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import rerack_config
from rerack_core.props import COURSE_SIZES, LABELS

SIDE_PX = 256
OVERSAMPLING = 4


def draw_face(text: str, font_file: Path) -> Image.Image:
    """Black on white, centred, at the course's height, with a thin outline round the face."""
    side = SIDE_PX * OVERSAMPLING
    glyph = Image.new("L", (2 * side, 2 * side))
    font = ImageFont.truetype(str(font_file), side // 2)
    ImageDraw.Draw(glyph).text((side, side), text, fill=255, font=font, anchor="mm")
    glyph = glyph.crop(glyph.getbbox())
    height = round(side * COURSE_SIZES.digit_height_m / COURSE_SIZES.block_m)
    glyph = glyph.resize((round(glyph.width * height / glyph.height), height))

    face = Image.new("L", (side, side), 255)
    face.paste(0, ((side - glyph.width) // 2, (side - glyph.height) // 2), glyph)
    ImageDraw.Draw(face).rectangle((0, 0, side - 1, side - 1), outline=90, width=OVERSAMPLING)
    return face.reduce(OVERSAMPLING).convert("RGB")


if __name__ == "__main__":
    for label in LABELS:
        face = draw_face(str(label), Path(sys.argv[1]))
        face.save(rerack_config.TEXTURES / f"{label}.png", optimize=True)
