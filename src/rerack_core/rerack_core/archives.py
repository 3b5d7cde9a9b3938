"""Files of plain arrays, read within a size limit and never through pickle.

An archive, the form of trained policies and checkpoints, is an .npz file with a JSON header.
"""

import io
import tokenize
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rerack_core.documents import Document
from rerack_core.errors import InputError
from rerack_core.files import FileKind, read_bytes, replacing
from rerack_core.formats import Format

Arrays = dict[str, NDArray[Any]]

HEADER = "header.json"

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


class Archive(Format):
    """A format of arrays, with the JSON as their header."""

    @property
    def kind(self) -> FileKind:
        """Archives whose header names this format, and those too damaged to tell."""

        def recognises(path: Path) -> bool:
            try:
                with zipfile.ZipFile(path) as archive, archive.open(f"{HEADER}.npy") as header:
                    return f'"format": "{self.name}"'.encode() in header.read(1000)
            except KeyError:
                return False
            except (zipfile.BadZipFile, zlib.error):
                return FileKind.starting(self.what, b"PK").recognises(path)

        return FileKind(self.what, recognises)

    def save(self, path: Path, arrays: Arrays, compress: bool, **header: Any) -> None:
        """Atomically. Raises InputError."""
        if any(array.dtype.hasobject for array in arrays.values()):
            raise TypeError("an array of objects would need pickle")
        members: dict[str, Any] = {HEADER: np.frombuffer(self.text(**header).encode(), np.uint8)}
        with replacing(path, self.kind) as scratch, scratch.open("wb") as file:
            (np.savez_compressed if compress else np.savez)(file, **members, **arrays)

    def load(self, path: Path, limit_bytes: int, remedy: str) -> tuple[Document, Arrays]:
        """The header and the arrays. Raises InputError."""
        complaint = f"not a whole {self.name} file. {remedy}"
        arrays = read_arrays(path, limit_bytes, complaint)
        if HEADER not in arrays:
            raise InputError(f"{path}: {complaint}")
        return self.parse(path, arrays.pop(HEADER).tobytes(), remedy), arrays
