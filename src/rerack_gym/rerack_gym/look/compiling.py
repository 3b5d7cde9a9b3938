"""Numba, for the modules that work on batches. The robot's own modules do not import it.

Numba's cache notices changes only in a function's own file. After editing a module that others
call into, delete this package's __pycache__ folders.
"""

import inspect

from numba import njit
from numba.extending import register_jitable

from rerack_gym.look import plane
from rerack_gym.look.solid import senses, sight

compiled = njit(cache=True)

for _module in (plane, sight, senses):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(_function)
