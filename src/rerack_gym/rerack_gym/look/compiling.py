"""Lets compiled code call the modules that the robot also runs, in plain Python without Numba."""

import inspect

from numba.extending import register_jitable

from rerack_core.compiling import compiled
from rerack_skills.look import plane, senses, sight

__all__ = ["compiled"]

for _module in (plane, sight, senses):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(_function)
