"""The simulators that a mission can run in, by name."""

from collections.abc import Callable

from rerack_core.errors import InputError
from rerack_core.mission import MissionReport


def mission_runner(sim: str) -> Callable[..., MissionReport]:
    """`run_embedded` or `run_gazebo`. Raises InputError, also if that one is not installed."""
    if sim == "embedded":
        from rerack_bringup.embedded import run_embedded

        return run_embedded
    if sim != "gazebo":
        raise InputError(f"there is no simulator {sim!r:.40}. Use embedded or gazebo.")
    from rerack_bringup.gazebo import run_gazebo
    from rerack_bringup.installation import find_installation

    find_installation(gui=False)
    return run_gazebo
