"""How the tasks' inner loops are compiled.

Numba's cache notices changes only in a function's own file. After editing a module that others
call into, delete this package's __pycache__ folders.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the result on disk."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
