"""Errors that a user can mend. The command prints their message and exits with status 2."""

import os
from importlib.util import find_spec

# The modules that each extra of pyproject.toml brings.
EXTRAS = {
    "cluster": ("distributed",),
    "easyocr": ("easyocr",),
    "hand": ("mujoco_menagerie",),
    "onnx": ("onnxruntime",),
    "train": ("torch", "stable_baselines3", "tensorboard"),
}


class InputError(Exception):
    """A bad file or argument. The message names the file, the place and the remedy."""


class MissingPartError(InputError):
    """The machine lacks something that was asked for. The message says how to install it."""


def require_extra(extra: str, what: str, otherwise: str = "") -> None:
    """Raises MissingPartError. `otherwise` is a sentence on how to do without it."""
    if missing := [module for module in EXTRAS[extra] if not find_spec(module)]:
        # Left to itself, pip would replace the NumPy that Humble's packages are built for.
        held = " -c scripts/humble/constraints.txt" * (os.environ.get("ROS_DISTRO") == "humble")
        raise MissingPartError(
            f"{what} needs {', '.join(missing)}, from the '{extra}' extra. In Rerack's checkout, "
            f"run \"pip install '.[{extra}]'{held}\". {otherwise}".strip()
        )
