"""Turns a learner's live objects into JSON and arrays, and puts them back, without pickle."""

import sys
from typing import Any

import numpy as np

from rerack_core.archives import Arrays


def state_of(thing: Any) -> Any:
    """What a checkpoint holds of something that a run keeps."""
    if isinstance(thing, np.random.Generator):
        return thing.bit_generator.state
    return thing if isinstance(thing, np.ndarray | dict | list) else thing.state_dict()


def restore(thing: Any, state: Any) -> None:
    """Put a state back, in place."""
    if isinstance(thing, np.random.Generator):
        thing.bit_generator.state = state
    elif isinstance(thing, np.ndarray | list):
        thing[:] = state
    elif isinstance(thing, dict):
        thing.clear()
        thing.update(state)
    else:
        thing.load_state_dict(state)


def pack(state: Any, arrays: Arrays) -> Any:
    """JSON for nested containers, with each array and tensor moved into `arrays`."""
    if isinstance(state, dict):  # as pairs, since an optimiser's keys are numbers
        return {"dict": [pack([key, value], arrays) for key, value in state.items()]}
    if isinstance(state, list):
        return [pack(item, arrays) for item in state]
    if isinstance(state, tuple):
        return {"tuple": pack(list(state), arrays)}
    if isinstance(state, np.generic):
        return state.item()
    name = str(len(arrays))
    if isinstance(state, np.ndarray):
        arrays[name] = state
        return {"array": name}
    if "torch" in sys.modules and sys.modules["torch"].is_tensor(state):
        arrays[name] = state.detach().numpy()
        return {"tensor": name}
    return state


def unpack(packed: Any, arrays: Arrays) -> Any:
    """The reverse of `pack`."""
    match packed:
        case {"dict": pairs}:
            return dict(unpack(pairs, arrays))
        case {"tuple": items}:
            return tuple(unpack(items, arrays))
        case {"array": name}:
            return arrays[name]
        case {"tensor": name}:
            import torch

            return torch.from_numpy(arrays[name])
        case list():
            return [unpack(item, arrays) for item in packed]
    return packed


def upgraded(state: dict[str, Any], step: int) -> dict[str, Any]:
    """A state of format version 1, in which the pallet's learners kept their replays loose."""
    if "seen" in state:
        return state | {"replay": {**state, "added": state["seen"][0]}}
    return state | {"replay": {**state, "added": step}} if "ends" in state else state
