"""How inner loops are compiled.

Numba's cache notices changes only in a function's own file. After editing a module that others
call into, delete its package's __pycache__ folders.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the result on disk if there is a place for it."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    # Numba raises if neither the install nor the home folder can be written. A shared folder such
    # as /tmp is no way out, as whoever can write a cache can have it run their code.
    with suppress(RuntimeError, AttributeError):  # the latter under NUMBA_DISABLE_JIT
        dispatcher.enable_caching()
    return cast(Function, dispatcher)
