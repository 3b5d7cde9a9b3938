"""Learning over ROS 2, with the phantom robot in a process of its own. Importing needs no ROS."""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from rerack_bringup.gazebo import ONE_THREAD, command_line
from rerack_bringup.graph import RosNode
from rerack_bringup.installation import require_ros
from rerack_bringup.isolation import private_graph
from rerack_bringup.processes import Processes
from rerack_core.learning.learner import Learner, StalledError
from rerack_core.scenario import Scenario, save_scenario

PHANTOM = (sys.executable, "-m", "rerack_ros.learning.phantom_node")


def learn_over_ros(learner: Learner, scenario: Scenario, on_event: Callable[[], None]) -> None:
    """Learn to the end. Raises MissingPartError or StalledError."""
    require_ros()
    with tempfile.TemporaryDirectory(prefix="rerack-") as scratch, private_graph():
        folder = Path(scratch)
        os.environ.update(ONE_THREAD, ROS_LOG_DIR=scratch)
        save_scenario(scenario, folder / "scenario.yaml")
        seed = learner.settings.seed % 2**63
        node = RosNode("phantom", PHANTOM, {"scenario": f"{folder}/scenario.yaml", "seed": seed})
        with Processes(folder) as processes:
            processes.start(node.name, command_line(node, folder))
            from rerack_ros.learning.session import spin_learner  # while the phantom starts

            def between_events() -> None:
                if processes.ended():
                    last_words = processes.output(node.name).strip().rpartition("\n")[2]
                    raise StalledError(f"the phantom robot's process ended {last_words}".strip())
                on_event()

            spin_learner(learner, between_events)
