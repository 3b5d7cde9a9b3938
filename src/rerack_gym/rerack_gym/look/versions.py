"""The task's two versions. Each is a folder, and their modules have the same names."""

from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from rerack_core.errors import InputError
from rerack_gym.look.original import baselines, coding, picture, rules, senses
from rerack_gym.look.solid import baselines as solid_baselines
from rerack_gym.look.solid import coding as solid_coding
from rerack_gym.look.solid import picture as solid_picture
from rerack_gym.look.solid import rules as solid_rules
from rerack_skills.look import senses as solid_senses
from rerack_skills.look.policy import SHIPPED_FILE

ORIGINAL, SOLID = 0, 1  # as in rerack/Look-v0 and rerack/Look-v1
MOST_STEPS = 1000


@dataclass(frozen=True)
class Version:
    """All that differs between the two."""

    name: str
    shipped_policy: Path
    inputs: int  # of a policy's network
    rules: ModuleType
    coding: ModuleType
    baselines: ModuleType
    picture: ModuleType


VERSIONS = {
    ORIGINAL: Version(
        "original",
        Path(__file__).with_name("original.npz"),
        senses.INPUTS,
        rules,
        coding,
        baselines,
        picture,
    ),
    SOLID: Version(
        "solid",
        SHIPPED_FILE,
        solid_senses.INPUTS,
        solid_rules,
        solid_coding,
        solid_baselines,
        solid_picture,
    ),
}


def version_of(number: int) -> Version:
    """Raises InputError."""
    if number not in (ORIGINAL, SOLID):
        raise InputError(f"look has no version {number!r:.20}. Use 0 or 1.")
    return VERSIONS[number]
