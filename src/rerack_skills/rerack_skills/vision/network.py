"""The built-in reader: a small convolutional network, and its file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rerack_core.archives import read_arrays
from rerack_core.body import Box, Image
from rerack_core.errors import InputError
from rerack_core.files import FileKind
from rerack_core.network import Floats, Layer, Network
from rerack_skills.vision.candidates import PATCH_COLUMNS, PATCH_ROWS, patch_of

Weights = tuple[Floats, Floats]  # of one layer: a matrix, as inputs x outputs, and biases

DEFAULT_FILE = Path(__file__).with_name("digits.npz")
FORMAT_VERSION = 1
LIMIT_BYTES = 2_000_000
WEIGHTS_FILE = FileKind.starting("a reader's weights", rb"PK.{28}version\.npy.*values\.npy")

# Kernel side, stride, channels in, channels out. Each pads by 1.
CONVOLUTIONS = ((4, 2, 2, 24), (3, 2, 24, 48), (3, 1, 48, 48), (3, 2, 48, 64))
# Inputs and outputs. Class 0 is "no digit"; the others are their digit.
DENSE = ((PATCH_ROWS // 8 * PATCH_COLUMNS // 8 * 64, 96), (96, 10))
SHAPES = (*((side * side * ins, outs) for side, _, ins, outs in CONVOLUTIONS), *DENSE)


class NetworkReader:
    """A Reader."""

    sure = 0.8

    def __init__(self, path: Path = DEFAULT_FILE) -> None:
        self._network = load_network(path)

    def __call__(self, image: Image, boxes: Sequence[Box]) -> list[dict[str, float]]:
        if not boxes:
            return []
        chances = chances_of(np.stack([patch_of(image, box) for box in boxes]), self._network)
        return [dict(zip("123456789", row, strict=True)) for row in chances[:, 1:].tolist()]


def as_input(patches: Image) -> Floats:
    """Grey paper becomes 0, like the padding."""
    x = patches * np.float32(1 / 80)
    x[..., 0] -= 2
    return x.astype(np.float32, copy=False)


def chances_of(patches: Image, network: Network) -> Floats:
    """The probability of each class, a row for each patch."""
    scores = network(as_input(patches).transpose(0, 3, 1, 2))
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def write_layers(layers: Sequence[Weights], path: Path) -> None:
    """Save what `load_network` reads."""
    values = np.concatenate([part.ravel() for layer in layers for part in layer])
    with path.open("wb") as file:
        np.savez(file, version=FORMAT_VERSION, values=values.astype(np.float16))


def load_network(path: Path) -> Network:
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
    # The first dense layer is a convolution as large as its input, which needs no reordering.
    kernels = [
        ((side, side), (stride, stride, 1, 1), outs) for side, stride, _, outs in CONVOLUTIONS
    ]
    kernels.append(((PATCH_ROWS // 8, PATCH_COLUMNS // 8), (1, 1, 0, 0), DENSE[0][1]))
    layers = []
    for i, (shape, steps, outs) in enumerate(kernels):
        weights = parts[2 * i].reshape(*shape, -1, outs).transpose(3, 2, 0, 1)
        layers += [Layer("Conv2d", (weights, parts[2 * i + 1], np.array(steps))), Layer("ReLU")]
    weights, biases, _ = parts[-3:]
    return Network(
        [*layers, Layer("Flatten"), Layer("Linear", (weights.reshape(DENSE[1]), biases))]
    )
