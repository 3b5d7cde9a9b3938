"""The file of a look policy."""

from pathlib import Path

from rerack_core.network import Network
from rerack_core.trained_policy import TaskId, load_policy
from rerack_skills.look.senses import INPUTS

TASK = TaskId("look", 1)
SHIPPED_FILE = Path(__file__).with_name("solid.npz")


def load_actor(path: Path, rules: str = "solid", inputs: int = INPUTS) -> Network:
    """The defaults are those of the rules that the robot drives by. Raises InputError."""
    policy = load_policy(path, TASK)
    if (found := policy.settings.get("rules", str)) != rules:
        policy.settings.fail("rules", f"a policy for --rules {found:.20}, not --rules {rules}")
    return policy.network("actor", (inputs,), (2,))
