"""The detector, on rendered frames of random worlds."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from rerack_bench.everything.feature import BASELINE, Command, Feature, Given, Work
from rerack_bench.see.peers import stock_rapidocr
from rerack_core.body import Detector
from rerack_skills.vision import make_detector
from rerack_skills.vision.pictures import load_picture

FONTS = ("DejaVu Sans", "DejaVu Serif")


def _names(given: Given) -> list[str]:
    return [f"{number}.jpg" for number in range(given.size)]


def _prepare(given: Given) -> None:
    from matplotlib.font_manager import findfont
    from PIL import Image

    from rerack_bench.see.frames import render_frames

    # Matplotlib brings these fonts, and the reader was trained on none of them.
    frames = render_frames([[Path(findfont(name))] for name in FONTS], given.seed)
    for name, frame in zip(_names(given), frames, strict=False):
        Image.fromarray(frame.image).save(given.folder / name, quality=90)


def _seeing(make: Callable[[], Detector], given: Given, _: ExitStack) -> Work:
    detect = make()
    return lambda: [detect(load_picture(given.folder / name)) for name in _names(given)]


FEATURES = {
    "see": Feature(
        "frames",
        5,
        {
            "command": Command(lambda given: ["see", *_names(given)]),
            "python": partial(_seeing, make_detector),
            BASELINE: partial(_seeing, stock_rapidocr),
        },
        "RapidOCR",
        _prepare,
    )
}
