"""The steps that our learners in torch share."""

from collections.abc import Iterable
from typing import Any

import torch


def seed_torch(seed: int) -> None:
    """On one thread: more would cost more than they save, and change the result."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)


def descend(optimiser: Any, loss: Any, learning_rate: float | None = None) -> None:
    """One step of the optimiser, at this rate from now on if one is given."""
    (group,) = optimiser.param_groups
    if learning_rate is not None:
        group["lr"] = learning_rate
    for weight in group["params"]:  # on networks this small, zero_grad's own overhead shows
        weight.grad = None
    loss.backward()
    optimiser.step()


def follow(slow: Iterable[Any], newest: Iterable[Any], share: float) -> None:
    """Move a target network's weights this share of the way to the newest."""
    with torch.no_grad():
        for old, new in zip(slow, newest, strict=True):
            old.lerp_(new, share)
