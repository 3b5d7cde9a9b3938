"""Reading users' files within a size limit, and writing ours atomically."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rerack_core.errors import InputError


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe states no size. Asking for the whole limit would reserve it for any file.
            stated = os.fstat(file.fileno()).st_size
            content = b"" if stated > limit_bytes else file.read((stated or limit_bytes) + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error
    if max(stated, len(content)) > limit_bytes:
        raise InputError(
            f"{path}: larger than the limit of {limit_bytes:,} bytes. Check that it is the "
            "right file."
        )
    return content


def make_folder(path: Path, option: str) -> Path:
    """`option` is how a user names another. Raises InputError."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Name another with {option}.") from error
    return path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block ends without error."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not a regular file. Name a file to write.")
    scratch = path.with_name(f".{path.stem}.{os.getpid()}{path.suffix}")
    try:
        scratch.touch()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Name a place that can be written.") from error
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
