from pathlib import Path

import cv2
import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from rerack_skills.vision import make_detector


@pytest.fixture(scope="session")
def detect():
    return make_detector()


@pytest.fixture(scope="session")
def detect_with_easyocr():
    """The real EasyOCR, which scripts/dev points at its weights."""
    pytest.importorskip("easyocr")
    return make_detector("easyocr")


@pytest.fixture(scope="session")
def fonts():
    """Matplotlib brings DejaVu, which the reader was not trained on."""
    return Path(matplotlib.get_data_path()) / "fonts/ttf"


@pytest.fixture(scope="session")
def sign(fonts):
    """Draws a mark on a face in the middle of a frame. Gives the frame and the ink's box."""

    def draw(mark, height=60, font="DejaVuSans-Bold", squeeze=(1, 1), roll=0):
        canvas = Image.new("L", (320, 320), 200)
        face = ImageFont.truetype(str(fonts / f"{font}.ttf"), 192)
        ImageDraw.Draw(canvas).text((160, 160), mark, fill=0, font=face, anchor="mm")
        canvas = canvas.rotate(roll, Image.BILINEAR, fillcolor=200)
        canvas = canvas.resize([round(320 * height / 140 * factor) for factor in squeeze])
        frame = Image.new("L", (640, 480), 150)
        frame.paste(canvas, (320 - canvas.width // 2, 240 - canvas.height // 2))
        ink = cv2.boundingRect((np.asarray(frame) < 100).astype(np.uint8))
        return np.array(frame.convert("RGB")), ink

    return draw
