"""The built-in reader: a small convolutional network, run by NumPy."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from rerack_core.archives import read_arrays
from rerack_core.body import Box, Image
from rerack_core.errors import InputError
from rerack_core.files import FileKind
from rerack_skills.vision.candidates import PATCH_COLUMNS, PATCH_ROWS, patch_of

Floats = NDArray[np.float32]
Layer = tuple[Floats, Floats]  # weights, as inputs x outputs, and biases

DEFAULT_FILE = Path(__file__).with_name("digits.npz")
FORMAT_VERSION = 1
LIMIT_BYTES = 2_000_000
WEIGHTS_FILE = FileKind.starting("a reader's weights", rb"PK.{28}version\.npy.*values\.npy")

# Kernel side, stride, channels in, channels out. Each pads by 1.
CONVOLUTIONS = ((4, 2, 2, 24), (3, 2, 24, 48), (3, 1, 48, 48), (3, 2, 48, 64))
# Inputs and outputs. Class 0 is "no digit"; the others are their digit.
DENSE = ((PATCH_ROWS // 8 * PATCH_COLUMNS // 8 * 64, 96), (96, 10))
SHAPES = (*((side * side * ins, outs) for side, _, ins, outs in CONVOLUTIONS), *DENSE)
# OpenBLAS shares larger matrix products among threads, which on a busy machine is ten times slower.
ONE_THREAD_PRODUCTS = 2**18


class NetworkReader:
    sure = 0.8

    def __init__(self, path: Path = DEFAULT_FILE) -> None:
        self._layers = load_layers(path)

    def __call__(self, image: Image, boxes: Sequence[Box]) -> list[dict[str, float]]:
        if not boxes:
            return []
        chances = chances_of(np.stack([patch_of(image, box) for box in boxes]), self._layers)
        return [dict(zip("123456789", row, strict=True)) for row in chances[:, 1:].tolist()]


def as_input(patches: Image) -> Floats:
    """Grey paper becomes 0, like the padding."""
    x = patches * np.float32(1 / 80)
    x[..., 0] -= 2
    return x.astype(np.float32, copy=False)


def chances_of(patches: Image, layers: Sequence[Layer]) -> Floats:
    """The probability of each class, a row for each patch."""
    x = as_input(patches)
    for (side, stride, _, _), (weights, biases) in zip(CONVOLUTIONS, layers, strict=False):
        count, rows, columns, channels = x.shape
        padded = np.zeros((count, rows + 2, columns + 2, channels), np.float32)
        padded[:, 1:-1, 1:-1] = x
        next_patch, down, across, deep = padded.strides
        shape = (count, rows // stride, columns // stride)
        strides = (next_patch, stride * down, stride * across, down, deep)
        windows = as_strided(padded, (*shape, side, side * channels), strides)
        x = _rectified(windows.reshape(-1, len(weights)), weights, biases).reshape(*shape, -1)
    hidden, (weights, biases) = layers[-2:]
    scores = _rectified(x.reshape(len(x), -1), *hidden) @ weights + biases
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def _rectified(inputs: Floats, weights: Floats, biases: Floats) -> Floats:
    rows = max(n for n in range(1, ONE_THREAD_PRODUCTS // weights.size + 1) if len(inputs) % n == 0)
    outputs = (inputs.reshape(-1, rows, len(weights)) @ weights).reshape(len(inputs), -1)
    outputs += biases
    return np.maximum(outputs, 0, out=outputs)


def write_layers(layers: Sequence[Layer], path: Path) -> None:
    values = np.concatenate([part.ravel() for layer in layers for part in layer])
    with path.open("wb") as file:
        np.savez(file, version=FORMAT_VERSION, values=values.astype(np.float16))


def load_layers(path: Path) -> list[Layer]:
    """Read and check a weights file. Raises InputError."""
    sizes = [size for ins, outs in SHAPES for size in (ins * outs, outs)]
    complaint = "not a reader's weights. Make some with 'rerack train digits'."
    arrays = read_arrays(path, LIMIT_BYTES, complaint)
    try:
        if int(arrays["version"]) > FORMAT_VERSION:
            raise InputError(f"{path}: written by a newer Rerack. Upgrade Rerack to read it.")
        values = arrays["values"].astype(np.float32).reshape(sum(sizes))
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{path}: {complaint}") from None
    parts = np.split(values, np.cumsum(sizes))
    return [(parts[2 * i].reshape(shape), parts[2 * i + 1]) for i, shape in enumerate(SHAPES)]
