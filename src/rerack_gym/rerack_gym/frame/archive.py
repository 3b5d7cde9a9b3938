"""The form of policy files and checkpoints: an .npz file of named arrays and a JSON header."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from rerack_core.archives import Arrays, read_arrays
from rerack_core.errors import InputError
from rerack_core.files import FileKind, replacing
from rerack_core.json_fields import Document, read_document

HEADER = "header.json"


def archive_kind(name: str, format_name: str) -> FileKind:
    """Archives whose header names this format, and those too damaged to tell."""

    def recognises(path: Path) -> bool:
        try:
            with zipfile.ZipFile(path) as archive, archive.open(f"{HEADER}.npy") as header:
                return f'"format": "{format_name}"'.encode() in header.read(1000)
        except KeyError:
            return False
        except (zipfile.BadZipFile, zlib.error):
            return FileKind.starting(name, b"PK").recognises(path)

    return FileKind(name, recognises)


def write_archive(
    path: Path, kind: FileKind, header: dict[str, Any], arrays: Arrays, compress: bool
) -> None:
    if any(array.dtype.hasobject for array in arrays.values()):
        raise TypeError("an array of objects would need pickle")
    members: dict[str, Any] = {HEADER: np.frombuffer(json.dumps(header).encode(), np.uint8)}
    with replacing(path, kind) as scratch, scratch.open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, **members, **arrays)


def read_archive(
    path: Path, name: str, version: int, limit_bytes: int, remedy: str
) -> tuple[Document, Arrays]:
    """Read a file of the format `name`, in `version` or an earlier one. Raises InputError."""
    complaint = f"not a whole {name} file. {remedy}"
    arrays = read_arrays(path, limit_bytes, complaint)
    if HEADER not in arrays:
        raise InputError(f"{path}: {complaint}")
    return read_document(path, arrays.pop(HEADER).tobytes(), name, version, remedy), arrays
