"""Runs every trained network by NumPy, so that the robot needs no torch."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rerack_core.archives import Arrays

Floats = NDArray[np.float32]

# OpenBLAS shares larger matrix products among threads, which on a busy machine is ten times slower.
ONE_THREAD_PRODUCTS = 2**18


def _convolve(x: Floats, weights: Floats, biases: Floats, steps: Floats) -> Floats:
    """The channels come last in memory, where each row of a window is one run of numbers."""
    down, across, pad_rows, pad_columns = map(int, steps.tolist())
    (count, channels, rows, columns), (outputs, _, high, wide) = x.shape, weights.shape
    padded = np.zeros((count, rows + 2 * pad_rows, columns + 2 * pad_columns, channels), np.float32)
    padded[:, pad_rows:, pad_columns:][:, :rows, :columns] = x.transpose(0, 2, 3, 1)
    shape = count, (padded.shape[1] - high) // down + 1, (padded.shape[2] - wide) // across + 1
    sample, row, column, channel = padded.strides
    strides = sample, down * row, across * column, row, channel
    # Unlike as_strided, the constructor refuses a view that leaves its buffer.
    windows: Floats = np.ndarray(
        (*shape, high, wide * channels), np.float32, padded.data, 0, strides
    )
    matrix, places = weights.transpose(2, 3, 1, 0).reshape(-1, outputs), math.prod(shape)
    most = min(places, max(1, ONE_THREAD_PRODUCTS // matrix.size))
    together = next((n for n in range(most, 0, -1) if places % n == 0), 1)
    sums = windows.reshape(-1, together, high * wide * channels) @ matrix
    sums += biases
    return sums.reshape(*shape, outputs).transpose(0, 3, 1, 2)


def _normalise(x: Floats, scales: Floats, shifts: Floats, epsilon: Floats) -> Floats:
    x = x - x.mean(axis=-1, keepdims=True)
    return x / np.sqrt((x * x).mean(axis=-1, keepdims=True) + epsilon) * scales + shifts


# By the name of torch's class. Policy files hold these names, so none may change its meaning.
OPERATIONS: dict[str, Callable[..., Floats]] = {
    "Linear": lambda x, weights, biases: x @ weights + biases,
    "Conv2d": _convolve,
    "LayerNorm": _normalise,
    "Flatten": lambda x: x.reshape(len(x), -1),
    "ReLU": lambda x: np.maximum(x, 0),
    "SiLU": lambda x: x * (1 + np.tanh(x / 2)) / 2,
    "Tanh": np.tanh,
}


class Layer(NamedTuple):
    """One of OPERATIONS, with its weights and constants."""

    kind: str
    parts: tuple[Floats, ...] = ()  # a Linear's are its weights, as inputs x outputs, and biases


@dataclass(frozen=True)
class Network:
    """Layers that run one after another."""

    layers: Sequence[Layer]

    def __call__(self, batch: ArrayLike) -> Floats:
        """Pictures go as in torch: samples x channels x rows x columns."""
        x = np.asarray(batch, np.float32)
        for kind, parts in self.layers:
            x = OPERATIONS[kind](x, *parts)
        return x

    @classmethod
    def from_torch(cls, *modules: Any) -> "Network":
        """A copy of these layers, or Sequentials of them, run one after another."""
        return cls([_layer_of(module) for module in _leaves(modules)])

    def after(self, mean: Floats, matrix: Floats) -> "Network":
        """The same of `(x - mean) @ matrix`, which is folded into the first layer, a Linear."""
        (kind, (weights, biases)), *rest = self.layers
        weights = matrix @ weights
        return Network([Layer(kind, (weights, biases - mean @ weights)), *rest])

    def arrays(self, name: str) -> Arrays:
        """For a policy file, whose `network(name, ...)` makes the network again."""
        kinds = " ".join(layer.kind for layer in self.layers)
        arrays: Arrays = {f"{name}.layers": np.frombuffer(kinds.encode(), np.uint8)}
        for i, layer in enumerate(self.layers):
            arrays |= {f"{name}.{i}.{j}": part for j, part in enumerate(layer.parts)}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "Network":
        """The network that `arrays(name)` stored."""
        layers = []
        for i, kind in enumerate(arrays[f"{name}.layers"].tobytes().decode().split()):
            keys = [key for j in range(3) if (key := f"{name}.{i}.{j}") in arrays]
            layers.append(Layer(kind, tuple(arrays[key].astype(np.float32) for key in keys)))
        return cls(layers)


def lstm_step(gates: Network, inputs: Floats, state: Floats) -> Floats:
    """An LSTM's next state, which is its output and its cell, stacked.

    `gates` takes the inputs and the last output, joined, and gives the gates in torch's order.
    """
    sums = np.split(gates(np.hstack([inputs, state[0]])), 4, axis=1)
    let_in, keep, _, let_out = ((1 + np.tanh(gate / 2)) / 2 for gate in sums)
    cell = keep * state[1] + let_in * np.tanh(sums[2])
    return np.array([let_out * np.tanh(cell), cell])


def _leaves(modules: Iterable[Any]) -> Iterable[Any]:
    for module in modules:
        yield from _leaves(module) if type(module).__name__ == "Sequential" else [module]


def _layer_of(module: Any) -> Layer:
    kind = type(module).__name__
    if kind not in OPERATIONS:
        raise TypeError(f"no NumPy form of {kind}; there is one of {', '.join(OPERATIONS)}")
    if kind not in ("Linear", "Conv2d", "LayerNorm"):
        return Layer(kind)
    weights = module.weight.detach().numpy()
    biases = np.zeros(len(weights)) if module.bias is None else module.bias.detach().numpy()
    parts = [weights.T if kind == "Linear" else weights, biases]
    if kind == "Conv2d":
        if (module.groups, module.dilation, module.padding_mode) != (1, (1, 1), "zeros"):
            raise TypeError("no NumPy form of a Conv2d with groups, dilation or other padding")
        parts.append([*module.stride, *module.padding])
    if kind == "LayerNorm":
        parts.append(module.eps)
    return Layer(kind, tuple(np.array(part, np.float32, order="C") for part in parts))
