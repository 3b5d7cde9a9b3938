"""The task's two versions. Each is a package, and their modules have the same names."""

import importlib
from pathlib import Path
from types import ModuleType

from rerack_core.errors import InputError
from rerack_gym.frame.network import Network
from rerack_gym.frame.policy_file import TaskId, load_policy

ORIGINAL, SOLID = 0, 1  # as in rerack/Look-v0 and rerack/Look-v1
NAMES = ("original", "solid")
MOST_STEPS = 1000
TASK = TaskId("look", 1)


def part_of(version: int, name: str) -> ModuleType:
    if version not in (ORIGINAL, SOLID):
        raise InputError(f"look has no version {version!r:.20}. Use 0 or 1.")
    return importlib.import_module(f"{__package__}.{NAMES[version]}.{name}")


def load_actor(version: int, path: Path | None = None) -> Network:
    """The network of a policy file, by default the shipped one. Raises InputError."""
    inputs, name = part_of(version, "senses").INPUTS, NAMES[version]
    policy = load_policy(Path(path or Path(__file__).with_name(f"{name}.npz")), TASK)
    if (rules := policy.settings.get("rules", str)) != name:
        policy.settings.fail("rules", f"a policy for --rules {rules:.20}, not --rules {name}")
    return policy.network("actor", (inputs,), (2,))
