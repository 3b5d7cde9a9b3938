"""The built-in reader: a small convolutional network, run by NumPy."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from rerack_core.body import Box, Image
from rerack_core.errors import InputError
from rerack_core.files import read_bytes, replacing
from rerack_skills.vision.candidates import PATCH_COLUMNS, PATCH_ROWS, patch_of

Floats = NDArray[np.float32]
Layer = tuple[Floats, Floats]  # weights, as inputs x outputs, and biases

DEFAULT_FILE = Path(__file__).with_name("digits.npz")
FORMAT_VERSION = 1
LIMIT_BYTES = 2_000_000

# Kernel side, stride, channels in, channels out. Each pads by 1.
CONVOLUTIONS = ((4, 2, 2, 24), (3, 2, 24, 48), (3, 1, 48, 48), (3, 2, 48, 64))
# Inputs and outputs. Class 0 is "no digit"; the others are their digit.
DENSE = ((PATCH_ROWS // 8 * PATCH_COLUMNS // 8 * 64, 96), (96, 10))
SHAPES = (*((side * side * ins, outs) for side, _, ins, outs in CONVOLUTIONS), *DENSE)
SURE = 0.8


class NetworkReader:
    def __init__(self, path: Path = DEFAULT_FILE) -> None:
        self._layers = load_layers(path)

    def __call__(self, image: Image, boxes: Sequence[Box]) -> list[tuple[str, float] | None]:
        chances = [chances_of(patch_of(image, box), self._layers) for box in boxes]
        best = [(int(row.argmax()), float(row.max())) for row in chances]
        return [(str(digit), p) if digit and p >= SURE else None for digit, p in best]


def as_input(patches: Image) -> Floats:
    return patches.astype(np.float32) / 80 - np.array([2, 0], np.float32)


def chances_of(patch: Image, layers: Sequence[Layer]) -> Floats:
    """The probability of each class."""
    x = as_input(patch)
    for (side, stride, _, _), (weights, biases) in zip(CONVOLUTIONS, layers, strict=False):
        rows, columns, channels = x.shape
        padded = np.zeros((rows + 2, columns + 2, channels), np.float32)
        padded[1:-1, 1:-1] = x
        down, across, deep = padded.strides
        shape = (rows // stride, columns // stride)
        strides = (stride * down, stride * across, down, deep)
        windows = as_strided(padded, (*shape, side, side * channels), strides)
        x = np.maximum(windows.reshape(-1, len(weights)) @ weights + biases, 0).reshape(*shape, -1)
    (hidden_weights, hidden_biases), (weights, biases) = layers[-2:]
    scores = np.maximum(x.ravel() @ hidden_weights + hidden_biases, 0) @ weights + biases
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def save_layers(layers: Sequence[Layer], path: Path) -> None:
    values = np.concatenate([part.ravel() for layer in layers for part in layer])
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, version=FORMAT_VERSION, values=values.astype(np.float16))


def load_layers(path: Path) -> list[Layer]:
    """Read and check a weights file. Raises InputError."""
    sizes = [size for ins, outs in SHAPES for size in (ins * outs, outs)]
    not_weights = InputError(
        f"{path}: not a reader's weights. Make some with 'rerack train digits'."
    )
    try:
        with np.load(io.BytesIO(read_bytes(path, LIMIT_BYTES)), allow_pickle=False) as file:
            if sum(entry.file_size for entry in file.zip.infolist()) > LIMIT_BYTES:
                raise not_weights
            if int(file["version"]) > FORMAT_VERSION:
                raise InputError(f"{path}: written by a newer Rerack. Upgrade Rerack to read it.")
            values = file["values"].astype(np.float32).reshape(sum(sizes))
    except (AttributeError, EOFError, KeyError, OSError, TypeError, ValueError, zipfile.BadZipFile):
        raise not_weights from None
    parts = np.split(values, np.cumsum(sizes))
    return [(parts[2 * i].reshape(shape), parts[2 * i + 1]) for i, shape in enumerate(SHAPES)]
