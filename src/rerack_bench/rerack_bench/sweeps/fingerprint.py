"""Tells whether two runs come from the same code, settings and shipped policies."""

import hashlib
from pathlib import Path

import rerack_behaviors
import rerack_bringup
import rerack_config
import rerack_core
import rerack_gym
import rerack_pallet
import rerack_sim
import rerack_skills

MEASURED = (
    *(rerack_behaviors, rerack_bringup, rerack_config, rerack_core),
    *(rerack_gym, rerack_pallet, rerack_sim, rerack_skills),
)


def code_fingerprint() -> str:
    """A short digest of every file that a result can depend on."""
    digest = hashlib.sha256()
    for package in MEASURED:
        for path in sorted(Path(package.__path__[0]).rglob("*.*")):
            if "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
