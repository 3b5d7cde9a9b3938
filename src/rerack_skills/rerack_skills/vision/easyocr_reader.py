"""Reads digits with EasyOCR's recogniser. Its text detector is slow, and drops lone digits."""

import warnings
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from rerack_core.body import Box, Image
from rerack_core.errors import MissingPartError, require_extra
from rerack_core.props import LABELS
from rerack_skills.vision import network
from rerack_skills.vision.boxes import grown, window
from rerack_skills.vision.candidates import brightness_of, patch_of

LINE_PX, INK_PX = 64, 44  # heights of the recogniser's input, and of the digit in it
COPIES = 2
PLAUSIBLE = 0.6  # the least probability that the built-in network may give the same digit
MOST_READINGS = 16  # a frame, tallest first


def load_easyocr(detector: bool) -> Any:
    """An English `easyocr.Reader`, which downloads its weights on first use."""
    require_extra("easyocr", "this reader")
    try:
        import easyocr
    except ImportError as error:
        raise MissingPartError(f"EasyOCR cannot be loaded ({error}). Reinstall it.") from error
    # EasyOCR calls PyTorch in ways that PyTorch warns of, and that no user can change.
    warnings.filterwarnings("ignore", message=".*(pin_memory|quantiz)")
    try:
        return easyocr.Reader(["en"], gpu=False, detector=detector, verbose=False)
    except OSError as error:
        raise MissingPartError(
            f"EasyOCR could not get its weights ({error}). Run once with a network, or set "
            "EASYOCR_MODULE_PATH to a folder that holds model/english_g2.pth."
        ) from error


class EasyOcrReader:
    """A Reader that asks EasyOCR."""

    sure = 0.4  # low, since the copies must also agree

    def __init__(self) -> None:
        self._ocr = load_easyocr(detector=False)
        self._network = network.load_network(network.DEFAULT_FILE)

    def __call__(self, image: Image, boxes: Sequence[Box]) -> list[dict[str, float]]:
        clear = [box for box in boxes if _stands_clear(image, box)][:MOST_READINGS]
        return [self._read(image, box) if box in clear else {} for box in boxes]

    def _read(self, image: Image, box: Box) -> dict[str, float]:
        mark = cv2.normalize(brightness_of(image[window(box)]), None, 0, 255, cv2.NORM_MINMAX)
        reading = self._recognise(mark)
        # EasyOCR is sure that a slanted Z is a 2, and that an 8 half behind a block is a 3.
        [chances] = network.chances_of(patch_of(image, box)[None], self._network)
        return dict([reading]) if reading and chances[int(reading[0])] >= PLAUSIBLE else {}

    def _recognise(self, mark: Image) -> tuple[str, float] | None:
        # No allowlist: with only digits to choose from, a B would be a confident 8.
        [(_, text, confidence)] = self._ocr.recognize(_line_of(mark), contrast_ths=0)
        for label in map(str, LABELS):
            if text.replace(" ", "") == label * COPIES and confidence >= self.sure:
                return label, float(confidence)
        return None


def _stands_clear(image: Image, box: Box) -> bool:
    """Whether plain paper surrounds the mark. EasyOCR would take half an 8 for a 3."""
    around = image[window(grown(box, 2 + box.height // 40))]  # past a broad stroke's blur
    rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    paper = np.median(rim, axis=0)
    plain = np.abs(rim - paper).max() <= 0.15 * paper.max() + 8
    return bool(plain)


def _line_of(mark: Image) -> Image:
    """The mark, repeated: the recogniser was trained on words."""
    width = round(INK_PX * np.clip(mark.shape[1] / mark.shape[0], 0.55, 0.8))
    mark = cv2.resize(mark, (width, INK_PX), interpolation=cv2.INTER_AREA)
    word = np.hstack([np.pad(mark, ((0, 0), (2, 2)), constant_values=255)] * COPIES)
    return np.pad(word, (LINE_PX - INK_PX) // 2, constant_values=255)
