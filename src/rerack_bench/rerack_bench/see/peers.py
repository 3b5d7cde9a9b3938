"""Stock OCR libraries as detectors: whole frames and default settings."""

from collections.abc import Callable, Iterable
from typing import Any

import cv2
import numpy as np

from rerack_core.body import Box, Detection, Detector, Image
from rerack_core.errors import MissingPartError
from rerack_core.props import LABELS
from rerack_skills.vision.easyocr_reader import load_easyocr


def stock_easyocr() -> Detector:
    """Raises MissingPartError."""
    ocr = load_easyocr(detector=True)
    return lambda image: _digits(ocr.readtext(image))


def stock_rapidocr() -> Detector:
    """Raises MissingPartError."""
    try:
        from rapidocr import RapidOCR

        ocr = RapidOCR(params={"Global.log_level": "error"})
    except ImportError as error:
        raise MissingPartError(
            f"RapidOCR cannot be loaded ({error}). Run 'pip install rapidocr onnxruntime'."
        ) from error

    def detect(image: Image) -> list[Detection]:
        result = ocr(cv2.cvtColor(image, cv2.COLOR_RGB2BGR))
        if not getattr(result, "txts", None):
            return []
        return _digits(zip(result.boxes, result.txts, result.scores, strict=True))

    return detect


PEERS: dict[str, Callable[[], Detector]] = {"easyocr": stock_easyocr, "rapidocr": stock_rapidocr}


def _digits(lines: Iterable[tuple[Any, str, float]]) -> list[Detection]:
    """Neighbouring digits come back as one line, so each is credited with the line's box."""
    return [
        Detection(mark, float(confidence), Box(*cv2.boundingRect(np.array(corners, np.float32))))
        for corners, text, confidence in lines
        for mark in text
        if mark in map(str, LABELS)
    ]
