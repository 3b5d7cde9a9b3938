"""Learning over ROS 2, in a private domain. Importing this needs no ROS."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from rerack_bringup.installation import require_ros
from rerack_bringup.isolation import private_graph
from rerack_core.learning.learner import Learner
from rerack_core.scenario import Scenario, save_scenario


def learn_over_ros(learner: Learner, scenario: Scenario, on_event: Callable[[], None]) -> None:
    """Learn to the end. Raises MissingPartError or StalledError.

    The two nodes share this process, as starting another takes ten times as long as learning.
    """
    require_ros()
    from rerack_ros.learning.session import spin_both

    with tempfile.TemporaryDirectory(prefix="rerack-") as scratch, private_graph():
        os.environ["ROS_LOG_DIR"] = scratch
        save_scenario(scenario, path := Path(scratch, "scenario.yaml"))
        spin_both(learner, path, on_event)
