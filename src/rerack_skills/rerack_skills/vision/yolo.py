"""A YOLO detector in ONNX form, as Ultralytics exports them: an example of a `Model`."""

import ast
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from rerack_core.body import Box, Guess, Image
from rerack_core.errors import InputError, require_extra
from rerack_core.files import read_bytes

LIMIT_BYTES = 500_000_000
USUAL_SIDE_PX = 640  # for an export that takes any size
LEAST_SCORE, MOST_OVERLAP = 0.1, 0.5
PADDING_GREY = 114
FINAL_FIELDS = 6
REMEDY = "Export a detection model with 'yolo export format=onnx'."


class YoloModel:
    """Takes 1 x 3 x rows x columns. Raises InputError.

    An export gives 1 x (4 + classes) x boxes or, if it ends in NMS or is one of YOLO26's that need
    none, 1 x boxes x 6: two corners, a score and a class.
    """

    def __init__(self, path: Path) -> None:
        self._session = _open(path)
        try:
            (self._input,) = self._session.get_inputs()
            names = ast.literal_eval(self._session.get_modelmeta().custom_metadata_map["names"])
            self._labels = [str(names[i]) for i in range(len(names))]
            self._rows, self._columns = (
                side if isinstance(side, int) else USUAL_SIDE_PX for side in self._input.shape[2:]
            )
            fields, boxes = self._run(np.zeros((1, 1, 3), np.uint8)).shape
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise InputError(f"{path}: not a YOLO detector with class names. {REMEDY}") from error
        self._is_final = boxes == FINAL_FIELDS and fields != 4 + len(self._labels)
        if fields != 4 + len(self._labels) and not self._is_final:
            raise InputError(f"{path}: does not give a box and a score for each class. {REMEDY}")

    def __call__(self, image: Image) -> list[Guess]:
        scale = min(self._rows / image.shape[0], self._columns / image.shape[1])
        size = max(1, int(scale * image.shape[1])), max(1, int(scale * image.shape[0]))
        output = self._run(cv2.resize(image, size))
        found = self._scores_by_class(output) if self._is_final else output.T
        found = found[found[:, 4:].max(axis=1) >= LEAST_SCORE]
        boxes = np.rint(np.c_[found[:, :2] - found[:, 2:4] / 2, found[:, 2:4]] / scale).astype(int)
        boxes[:, 2:] = np.maximum(boxes[:, 2:], 1)
        scores = found[:, 4:].max(axis=1).tolist()
        kept = np.ravel(cv2.dnn.NMSBoxes(boxes.tolist(), scores, LEAST_SCORE, MOST_OVERLAP))
        # Each class is scored on its own, so two that look alike can add up to more than 1.
        chances = found[:, 4:] / np.maximum(1, found[:, 4:].sum(axis=1, keepdims=True))
        rows = ((boxes[i].tolist(), chances[i].tolist()) for i in kept)
        return [Guess(Box(*box), dict(zip(self._labels, row, strict=True))) for box, row in rows]

    def _scores_by_class(self, final: Any) -> Any:
        """The other form: a row for each box, with its centre, its size and each class's score."""
        first, last, score, kind = final[:, :2], final[:, 2:4], final[:, 4:5], final[:, 5:]
        scores = score * (kind == np.arange(len(self._labels)))
        return np.c_[(first + last) / 2, last - first, scores]

    def _run(self, image: Image) -> Any:
        padded = np.full((1, 3, self._rows, self._columns), PADDING_GREY, np.float32)
        padded[0, :, : image.shape[0], : image.shape[1]] = image.transpose(2, 0, 1)
        return self._session.run(None, {self._input.name: padded / 255})[0][0]


def _open(path: Path) -> Any:
    content = read_bytes(path, LIMIT_BYTES)
    require_extra("onnx", str(path))
    import onnxruntime

    try:
        return onnxruntime.InferenceSession(content, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise InputError(f"{path}: not an ONNX model that can be run here. {REMEDY}") from error
