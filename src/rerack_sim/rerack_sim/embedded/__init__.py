"""The embedded body: MuJoCo in this process, in lockstep, seeded."""

import os
import sys

from rerack_core.errors import MissingPartError

NO_OPENGL = (
    "the simulated camera needs OpenGL, and none could be started ({}). On Debian or Ubuntu, run "
    "'sudo apt install libegl1 libgl1 libgl1-mesa-dri'. MUJOCO_GL=glfw or osmesa picks another way."
)

# MuJoCo picks its OpenGL when imported. EGL works with or without a screen.
if sys.platform == "linux":
    os.environ.setdefault("MUJOCO_GL", "egl")
try:
    import mujoco  # noqa: F401
except ModuleNotFoundError as error:
    raise MissingPartError(
        "MuJoCo is not installed. Run 'pip install mujoco' or, on Humble, scripts/install-humble."
    ) from error
except (AttributeError, ImportError, OSError, RuntimeError) as error:
    raise MissingPartError(NO_OPENGL.format(error)) from error
