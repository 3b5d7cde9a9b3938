"""Fits the network with PyTorch, and hands its weights over to NumPy."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from rerack_core.body import Image
from rerack_gym.digits.examples import examples
from rerack_gym.frame.updates import descend, seed_torch
from rerack_skills.vision.candidates import PATCH_COLUMNS, PATCH_ROWS
from rerack_skills.vision.network import CONVOLUTIONS, DENSE, Weights, as_input

BATCH = 128
LEARNING_RATE = 4e-3


def draw_examples(
    families: Sequence[Sequence[Path]], count: int, seed: int, report: Callable[[str], None]
) -> tuple[Image, NDArray[np.int64]]:
    """Patches, and for each the classes that count as right."""
    patches = np.empty((count, PATCH_ROWS, PATCH_COLUMNS, 2), np.uint8)
    answers = np.empty((count, 2), np.int64)
    for i, example in enumerate(islice(examples(families, seed), count)):
        patches[i], answers[i] = example
        if (i + 1) % 20_000 == 0:
            report(f"drew {i + 1:,} of {count:,} examples")
    return patches, answers


def fit(
    patches: Image,
    answers: NDArray[np.int64],
    epochs: int,
    seed: int,
    report: Callable[[str], None],
) -> tuple[list[Weights], float]:
    """The trained layers, and the last epoch's mean loss."""
    seed_torch(seed)
    rng = np.random.default_rng(seed)
    model = _build().to(memory_format=torch.channels_last)
    batches = max(1, len(patches) // BATCH)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, total_steps=epochs * batches, pct_start=0.15
    )
    for epoch in range(epochs):
        mean_loss = 0.0
        for batch in np.array_split(rng.permutation(len(patches)), batches):
            scores = model(torch.from_numpy(as_input(patches[batch])).permute(0, 3, 1, 2))
            right = torch.zeros_like(scores, dtype=torch.bool)
            right.scatter_(1, torch.from_numpy(answers[batch]), True)
            loss = (scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)).mean()
            descend(optimiser, loss)
            schedule.step()
            mean_loss += loss.item() / batches
        report(f"epoch {epoch + 1} of {epochs}: loss {mean_loss:.4f}")
    return _layers_of(model.eval()), mean_loss


def _build() -> nn.Sequential:
    stages = [
        nn.Sequential(
            nn.Conv2d(ins, outs, side, stride, 1, bias=False), nn.BatchNorm2d(outs), nn.ReLU(True)
        )
        for side, stride, ins, outs in CONVOLUTIONS
    ]
    return nn.Sequential(
        *stages, nn.Flatten(), nn.Linear(*DENSE[0]), nn.ReLU(), nn.Linear(*DENSE[1])
    )


def _layers_of(model: nn.Sequential) -> list[Weights]:
    """Batch norm is folded in, and channels come last, as NumPy has them."""
    *stages, _, hidden, _, output = model
    fused = [nn.utils.fuse_conv_bn_eval(stage[0], stage[1]) for stage in stages]
    weights = [layer.weight.permute(2, 3, 1, 0).flatten(0, 2) for layer in fused]
    by_channel = hidden.weight.unflatten(1, (fused[-1].out_channels, -1))
    weights += [by_channel.permute(2, 1, 0).flatten(0, 1), output.weight.T]
    return [
        (matrix.detach().numpy(), layer.bias.detach().numpy())
        for matrix, layer in zip(weights, [*fused, hidden, output], strict=True)
    ]
