"""Tells whether two runs come from the same code, settings and shipped policies."""

import hashlib
import importlib
from pathlib import Path

MEASURED = ("behaviors", "bringup", "config", "core", "gym", "sim", "skills")


def code_fingerprint() -> str:
    digest = hashlib.sha256()
    for name in MEASURED:
        folder = Path(importlib.import_module(f"rerack_{name}").__path__[0])
        for path in sorted(folder.rglob("*.*")):
            if "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
