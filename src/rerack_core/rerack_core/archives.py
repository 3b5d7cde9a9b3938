"""Reads .npy and .npz files of plain arrays, within a size limit and never through pickle."""

import io
import tokenize
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rerack_core.errors import InputError
from rerack_core.files import read_bytes

Arrays = dict[str, NDArray[Any]]

# What zipfile and NumPy raise for a damaged file. A false shape can ask for any amount of memory.
_DAMAGE = (
    *(EOFError, MemoryError, OSError, OverflowError, RuntimeError, SyntaxError, TypeError),
    *(ValueError, tokenize.TokenError, zipfile.BadZipFile, zlib.error),
)


def read_arrays(path: Path, limit_bytes: int, complaint: str) -> Arrays:
    """`complaint` says what a broken file is not, and the remedy. Raises InputError."""
    return parse_arrays(path, read_bytes(path, limit_bytes), limit_bytes, complaint)


def parse_arrays(path: Path, content: bytes, limit_bytes: int, complaint: str) -> Arrays:
    """As `read_arrays`. The one array of a .npy file has an empty name."""
    arrays = {}
    try:
        if content.startswith(b"\x93NUMPY"):
            return {"": np.load(io.BytesIO(content), allow_pickle=False)}
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limit_bytes:
                raise InputError(f"{path}: unpacks past {limit_bytes:,} bytes, so {complaint}")
            for name in archive.namelist():
                with archive.open(name) as member:
                    array = np.load(member, allow_pickle=False)
                if not isinstance(array, np.ndarray):
                    raise InputError(f"{path}: {complaint}")
                arrays[name.removesuffix(".npy")] = array
    except _DAMAGE:
        raise InputError(f"{path}: {complaint}") from None
    return arrays
