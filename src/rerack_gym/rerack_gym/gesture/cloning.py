"""Behavioural cloning: fits a network to the keyframes."""

import numpy as np
import torch
from torch import nn
from torch.optim.adam import adam

from rerack_core.network import Layer, Network
from rerack_gym.frame.run import TrainingRun
from rerack_gym.frame.updates import seed_torch
from rerack_skills.gesture.actuators import MIDDLE, NAMES, RANGE
from rerack_skills.gesture.keyframes import Keyframes
from rerack_skills.gesture.policy import INPUTS, GesturePolicy, observations_of

HIDDEN = 256, 128
FIRST_RATE = {"mlp": 3e-3, "table": 0.1}
# Adam's steps are about as long as its rate, so the error falls only as far as the rate does.
LAST_RATE = 1e-6
BETAS = 0.9, 0.99
RECORDS = 100


def clone(keyframes: Keyframes, kind: str, run: TrainingRun) -> GesturePolicy:
    """Each step of the run is one update on all the keyframes."""
    seed_torch(run.recipe.seed)
    observations, sizes = observations_of(keyframes.signs, INPUTS[kind])
    ones = torch.from_numpy(observations + np.cumsum([0, *sizes[:-1]]))
    actions = torch.from_numpy((keyframes.poses - MIDDLE) / RANGE).float()
    model = _model(sum(sizes), kind)
    moments = [[torch.zeros_like(part) for _ in BETAS] for part in model.parameters()]

    def policy() -> GesturePolicy:
        weights = model[0].weight.detach().numpy().copy()
        first = Layer("Linear", (weights, np.zeros_like(weights[0])))
        network = Network([first, *Network.from_torch(model[1:]).layers])
        return GesturePolicy(keyframes.signs, kind, network)

    for step in range(run.keep(model=model, moments=moments) + 1, run.total + 1):
        rate = FIRST_RATE[kind] * (LAST_RATE / FIRST_RATE[kind]) ** ((step / run.total) ** 2)
        model.zero_grad()
        nn.functional.l1_loss(model(ones), actions).backward()
        _adam_step(model, moments, step, rate)
        if step % max(run.total // RECORDS, 1) == 0 or step == run.total:
            run.record(step, mae_rad=policy().mae_rad(keyframes))
    return policy()


def _adam_step(model: nn.Module, moments: list[list[torch.Tensor]], step: int, rate: float) -> None:
    """Not the class Adam: making one imports torch's compiler, which takes longer than cloning."""
    weights, (means, squares) = list(model.parameters()), zip(*moments, strict=True)
    slopes, steps = [part.grad for part in weights], [torch.tensor(step - 1.0) for _ in weights]
    options = {"beta1": BETAS[0], "beta2": BETAS[1], "lr": rate, "eps": 1e-12, "weight_decay": 0}
    with torch.no_grad():
        adam(
            weights,
            slopes,
            [*means],
            [*squares],
            [],
            steps,
            amsgrad=False,
            maximize=False,
            fused=True,
            **options,
        )


def _model(inputs: int, kind: str) -> nn.Sequential:
    # A sum of embeddings is a linear layer on one-hot inputs.
    first = nn.EmbeddingBag(inputs, len(NAMES) if kind == "table" else HIDDEN[0], mode="sum")
    nn.init.normal_(first.weight, std=0.3)
    if kind == "table":
        return nn.Sequential(first)
    return nn.Sequential(
        first, nn.ReLU(), nn.Linear(*HIDDEN), nn.ReLU(), nn.Linear(HIDDEN[1], len(NAMES))
    )
