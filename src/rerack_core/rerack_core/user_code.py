"""Loads a user's own Python file, and words a mistake in it without a traceback through ours."""

import inspect
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from rerack_core.errors import InputError
from rerack_core.files import read_bytes

LIMIT_BYTES = 1_000_000
MODULE = "users_tree"
OUR_MODULES = re.compile(r"rerack(_[a-z]+)?(\.|$)")
LIBRARY_FOLDERS = ("site-packages", "dist-packages")


class UserCodeError(InputError):
    """A mistake in a user's own code. The message has its file and line."""


def load_function(name: str) -> tuple[Callable[..., Any], dict[str, Any]]:
    """Run the file of FILE.py:FUNCTION. Gives the function, and all that the file defines."""
    file, _, function = name.rpartition(":")
    if not (file and function.isidentifier()):
        raise InputError(f"{name}: name a function in a file, as FILE.py:FUNCTION.")
    path = Path(file).expanduser()
    source = read_bytes(path, LIMIT_BYTES)
    # In sys.modules, where the annotations of its dataclasses are looked up.
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = str(path)
    if (folder := str(path.absolute().parent)) not in sys.path:
        sys.path.append(folder)  # so that it can import its neighbours
    with blaming(str(path)):
        exec(compile(source, path, "exec"), vars(module))
    if not callable(found := vars(module).get(function)):
        raise UserCodeError(f"{path}: has no function {function}. Check the name after the colon.")
    return found, vars(module)


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Any error within becomes a UserCodeError, at the user's own line or else at `place`."""
    try:
        yield
    except UserCodeError:
        raise
    except (Exception, SystemExit) as error:
        raise UserCodeError(describe(error, place)) from None


def describe(error: BaseException, place: str = "") -> str:
    """Such as "bow.py, line 7: NameError: name 'x' is not defined"."""
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place, message = f"{error.filename}, line {error.lineno}", error.msg
    else:
        place = _last_of_users(traceback.walk_tb(error.__traceback__)) or place
    # On one line, as a launch passes on only a failed node's last.
    return ": ".join(filter(None, (place, type(error).__name__, " ".join(message.split()))))


def calling_line() -> str:
    """The file and line of the user's code that led to this call; empty if there is none."""
    return _last_of_users(reversed(list(traceback.walk_stack(inspect.currentframe()))))


def first_line(function: Any) -> str:
    """The file and line where a function is defined, or else its name."""
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}, line {code.co_firstlineno}" if code else repr(function)


def is_users(module: str, file: str) -> bool:
    """Whether code is neither Rerack's, nor a library's, nor generated."""
    is_library = file.startswith((sysconfig.get_path("stdlib") + os.sep, "<")) or any(
        folder in file for folder in LIBRARY_FOLDERS
    )
    return not (is_library or OUR_MODULES.match(module))


def _last_of_users(frames: Iterable[tuple[FrameType, int]]) -> str:
    places = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in frames
        if is_users(frame.f_globals.get("__name__", ""), frame.f_code.co_filename)
    ]
    return places[-1] if places else ""
