"""The task's name and version in policy files, and where the shipped policies lie."""

from pathlib import Path

from rerack_core.trained_policy import TaskId

TASK = TaskId("pallet", 1)
SHIPPED = Path(__file__).parent / "policies"
