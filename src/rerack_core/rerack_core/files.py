"""Reads users' files within a size limit, and writes ours atomically and over nothing else."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rerack_core.errors import InputError

HEAD_BYTES = 64_000  # of a file, which tell its kind


@dataclass(frozen=True)
class FileKind:
    """A kind of file that Rerack writes. A file is only ever replaced by one of its own kind."""

    name: str  # with its article, as in "a policy"
    recognises: Callable[[Path], bool]

    @classmethod
    def starting(cls, name: str, pattern: bytes) -> "FileKind":
        """Files whose first bytes match a regular expression, in which a dot is any byte."""

        def recognises(path: Path) -> bool:
            with path.open("rb") as file:
                return bool(re.match(pattern, file.read(HEAD_BYTES), re.DOTALL))

        return cls(name, recognises)


PNG = FileKind.starting("a PNG picture", rb"\x89PNG")
SVG = FileKind.starting("an SVG picture", rb"\s*(<[?!][^>]*>\s*)*<svg")
PICTURES = {".png": PNG, ".svg": SVG, ".pdf": FileKind.starting("a PDF file", rb"%PDF")}


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    """Raises InputError for a file that cannot be read, or is past the limit."""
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


def check_writable(path: Path, kind: FileKind) -> Path:
    """The file behind any links, if it is new, empty or of this kind. Raises InputError.

    Call it before long work, so that a slip in a name costs neither the work nor a file.
    """
    target = Path(os.path.realpath(path))
    try:
        found = target.stat()
        if not stat.S_ISREG(found.st_mode):
            raise InputError(f"{path}: not a regular file. Name a file to write.")
        if found.st_size and not kind.recognises(target):
            raise InputError(
                f"{path}: exists, and is not {kind.name}, so it is kept. Name another file to "
                "write, or remove this one."
            )
        is_writable = os.access(target, os.W_OK)
    except FileNotFoundError:
        is_writable = True
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Name a place that can be written.") from error
    if not (is_writable and os.access(target.parent, os.W_OK | os.X_OK)):
        raise InputError(f"{path}: cannot be written. Name a file in a folder that exists.")
    return target


@contextmanager
def replacing(path: Path, kind: FileKind) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block ends without error."""
    target = check_writable(path, kind)
    scratch = target.with_name(f".{path.stem:.50}.{secrets.token_hex(4)}{path.suffix}")
    try:
        scratch.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Name a place that can be written.") from error
    try:
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
