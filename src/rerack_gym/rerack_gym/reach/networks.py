"""The Q-networks, in torch: ours on a frame's features, and the original's on its pixels."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from rerack_core.archives import Arrays
from rerack_core.network import Layer, Network
from rerack_skills.reach import features
from rerack_skills.reach.actions import ACTIONS
from rerack_skills.reach.policy import CONVOLVED_SIZE, WIDTH

LEAST_SPREAD = 0.02  # so that a feature which has hardly moved yet is not blown up


class Dense(nn.Module):
    """Our body: two layers on a frame's standardised features."""

    size = WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.mean = nn.Parameter(torch.zeros(features.SIZE), requires_grad=False)
        self.gain = nn.Parameter(torch.ones(features.SIZE), requires_grad=False)
        self.layers = nn.Sequential(
            nn.Linear(features.SIZE, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU()
        )

    def standardise(self, samples: Tensor) -> None:
        """Give each feature mean 0 and spread 1 over these samples."""
        self.mean.copy_(samples.mean(0))
        self.gain.copy_((samples.var(0, correction=0) + LEAST_SPREAD**2).rsqrt())

    def forward(self, inputs: Tensor) -> Tensor:
        return self.layers((inputs - self.mean) * self.gain)

    def in_numpy(self) -> Network:
        return Network.from_torch(self.layers).after(self.mean.numpy(), np.diag(self.gain.numpy()))


class Convolutional(nn.Module):
    """The original's body: three convolutions on a frame's pixels."""

    size = CONVOLVED_SIZE

    def __init__(self) -> None:
        super().__init__()
        self.blocks = nn.Sequential()
        for inputs, outputs in ((3, 16), (16, 32), (32, 32)):
            convolution = nn.Conv2d(inputs, outputs, 5, stride=2)
            self.blocks.append(nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU()))

    def forward(self, planes: Tensor) -> Tensor:
        return self.blocks(planes.contiguous(memory_format=torch.channels_last) / 255).flatten(1)

    def in_numpy(self) -> Network:
        fused = [fuse_conv_bn_eval(block[0], block[1]) for block in self.blocks]
        fused[0].weight.data /= 255
        return Network.from_torch(*(nn.Sequential(f, nn.ReLU()) for f in fused), nn.Flatten())


class QNetwork(nn.Module):
    """A body, an LSTM if `lstm_size` is not 0, and a head."""

    def __init__(self, body: Dense | Convolutional, lstm_size: int) -> None:
        super().__init__()
        self.body = body
        self.lstm = nn.LSTMCell(self.body.size, lstm_size) if lstm_size else None
        self.head = nn.Linear(lstm_size or self.body.size, ACTIONS)

    def forward(self, inputs: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        """From inputs as time x runs, the actions' values and the LSTM's state afterwards."""
        hidden = self.body(inputs.flatten(0, 1)).unflatten(0, inputs.shape[:2])
        if self.lstm is None:
            return self.head(hidden), memory
        state, outputs = memory.chunk(2, dim=1), []
        for moment in hidden:
            state = self.lstm(moment, state)
            outputs.append(state[0])
        return self.head(torch.stack(outputs)), torch.cat(state, dim=1)

    def arrays(self) -> Arrays:
        """What `Policy` reads."""
        arrays = self.body.in_numpy().arrays("body") | Network.from_torch(self.head).arrays("head")
        if self.lstm is not None:
            parts = {name: part.numpy() for name, part in self.lstm.state_dict().items()}
            weights = np.hstack([parts["weight_ih"], parts["weight_hh"]]).T
            gates = Layer("Linear", (weights, parts["bias_ih"] + parts["bias_hh"]))
            arrays |= Network([gates]).arrays("gates")
        return arrays
