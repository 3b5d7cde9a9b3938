"""Between batches of the task and a learner: inputs, outputs and the training reward."""

from typing import Any

import numpy as np

from rerack_gym.look.compiling import compiled
from rerack_gym.look.original.memory import MEMORY, gain_table, remember
from rerack_gym.look.original.rules import MOST_TARGETS, REWARD_SCALE, STRIDE, TURN_RAD
from rerack_gym.look.original.senses import describe
from rerack_skills.look.plane import clip

__all__ = ["MEMORY", "decode", "encode", "worth"]

USUAL_RETURN = 500.0  # keeps the values near 1


def encode(memories: Any, observations: Any, inputs: Any) -> None:
    """Take in the observations, and fill the network's inputs."""
    _encode(memories, observations, gain_table(), inputs)


@compiled
def _encode(memories: Any, observations: Any, table: Any, inputs: Any) -> None:
    ranks = np.empty(MOST_TARGETS)
    for index, memory in enumerate(memories):
        remember(memory, observations[index], table)
        describe(memory, observations[index], table, ranks, inputs[index])


@compiled
def decode(memories: Any, outputs: Any, actions: Any) -> None:
    """Beside a target, small outputs are steps in proportion to its distance. 1 is full speed."""
    for index, memory in enumerate(memories):
        push, fine = clip(outputs[index, 0], -1.0, 1.0), min(1.0, memory.nearest / STRIDE)
        actions[index, 0] = fine * push + (1 - fine) * push**5
        actions[index, 1] = memory.side * clip(outputs[index, 1], -1.0, 1.0)
        memory.yaw += TURN_RAD * actions[index, 1]


def worth(worlds: Any) -> Any:
    """The return, if nothing more were seen. Its changes add up to the task's own return."""
    reward = REWARD_SCALE * (1 - worlds["entropies"]).sum(axis=1) / worlds["count"]
    return (worlds["earned"] + reward * worlds["steps_left"]) / USUAL_RETURN
