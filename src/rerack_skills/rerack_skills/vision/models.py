"""Plugs in another object detector, in place of the search for digits and their reader."""

import importlib
from collections.abc import Callable, Sequence
from pathlib import Path

from rerack_core.body import Guess, Image
from rerack_core.errors import InputError

Model = Callable[[Image], Sequence[Guess]]


def load_model(name: str) -> Model:
    """`name` is a YOLO export, FILE.onnx, or MODULE:FUNCTION for a function that makes a model."""
    if name.lower().endswith(".onnx"):
        from rerack_skills.vision.yolo import YoloModel

        return YoloModel(Path(name))
    module, _, function = name.partition(":")
    if not (function.isidentifier() and all(part.isidentifier() for part in module.split("."))):
        raise InputError(
            f"unknown reader {name!r:.80}. Use builtin or easyocr, or a model: FILE.onnx or "
            "MODULE:FUNCTION."
        )
    try:
        make_model = getattr(importlib.import_module(module), function)
    except (ImportError, AttributeError) as error:
        raise InputError(f"reader {name}: {error}. Check the name and PYTHONPATH.") from error
    return make_model()
