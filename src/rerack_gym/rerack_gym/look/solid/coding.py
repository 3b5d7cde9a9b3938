"""Between batches of the task and a learner: inputs, outputs and the training reward."""

from typing import Any

import numpy as np

from rerack_gym.look.compiling import compiled
from rerack_gym.look.solid.rules import unpack
from rerack_skills.look.plane import clip
from rerack_skills.look.senses import MEMORY, describe, remember
from rerack_skills.look.sight import SETTLED, TURN_RAD

__all__ = ["MEMORY", "decode", "encode", "worth"]

STEP_COST, COLLISION_COST = 0.04, 0.3  # in targets


@compiled
def encode(memories: Any, observations: Any, inputs: Any) -> None:
    """Take in the observations, and fill the network's inputs."""
    for index, memory in enumerate(memories):
        discs, confidences = unpack(observations[index])
        remember(memory, discs, confidences, 1.0)
        describe(memory, discs, confidences, inputs[index])


@compiled
def decode(memories: Any, outputs: Any, actions: Any) -> None:
    """Turn the network's outputs into actions, which undoes the mirroring."""
    for index, memory in enumerate(memories):
        actions[index, 0] = memory.speed = clip(outputs[index, 0], -1.0, 1.0)
        actions[index, 1] = memory.turn = memory.side * clip(outputs[index, 1], -1.0, 1.0)
        memory.yaw += TURN_RAD * memory.turn


@compiled
def worth(worlds: Any) -> Any:
    """Pays for confidence, which is the expected score with less noise, and charges for time."""
    worths = np.zeros(len(worlds))
    for index, world in enumerate(worlds):
        worths[index] = STEP_COST * world.steps_left - COLLISION_COST * world.collisions
        for confidence in world.confidences:
            worths[index] += (confidence + (confidence >= SETTLED)) / 2
    return worths
