"""A whole mission in Gazebo, as a ROS 2 graph. Importing this needs neither."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from rerack_behaviors.mission import outline
from rerack_behaviors.user_tree import UserTree
from rerack_bringup.graph import gazebo_commands, mission_nodes, simulation_nodes
from rerack_bringup.installation import Installation, find_installation
from rerack_bringup.isolation import private_graph
from rerack_bringup.processes import Processes
from rerack_bringup.supervisor import supervise
from rerack_core.errors import InputError
from rerack_core.files import make_folder
from rerack_core.mission import MissionReport, Spectators, Verdict
from rerack_core.policy import Policy, save_policy
from rerack_core.scenario import Scenario, save_scenario
from rerack_sim.gazebo.scene import Options, write_world

# Gazebo does not wait for the nodes. Held to this speed and run at a lower priority, it leaves
# them time to answer each step. EasyOCR needs seconds for a frame, so time must pass slowly.
SPEED = 3.0
EASYOCR_SPEED = 0.2
GAZEBO_NICENESS = 3
# The processes fill the cores already, and these libraries' idle threads spin.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"
)


def run_gazebo(
    scenario: Scenario,
    policy: Policy,
    *,
    seed: int = 0,
    reader: str = "builtin",
    faults: Sequence[str] = (),
    spectators: Spectators | None = None,
    gui: bool = False,
    on_verdict: Callable[[Verdict], None] | None = None,
    tree: str | None = None,
) -> MissionReport:
    """Raises MissingPartError. A node's death or a missed deadline is an unsuccessful verdict."""
    started_s = time.monotonic()
    spectators = spectators or Spectators()
    if tree and not isinstance(tree, str):
        raise InputError("Gazebo's nodes load the tree themselves. Name it as FILE.py:FUNCTION.")
    if tree:
        outline(UserTree.of(tree), policy)  # so that a mistake shows before anything starts
    installation, logs = find_installation(gui=gui), _folder_for_logs()
    from rerack_ros.observer import observing  # only now is rclpy known to be there

    # ros_gz_bridge passes on every physics step, which the nodes can follow only in real time.
    speed = (
        EASYOCR_SPEED if reader != "builtin" else 1.0 if gui or installation.has_bridge else SPEED
    )
    speed = min(speed, spectators.speed or speed)
    options = Options(speed, bool(spectators.on_scene), gui, installation.fortress, bool(faults))
    with tempfile.TemporaryDirectory(prefix="rerack-") as scratch, private_graph():
        folder = Path(scratch)
        os.environ.update(ONE_THREAD, ROS_LOG_DIR=scratch)
        try:
            with Processes(folder) as processes:
                _start_gazebo(
                    processes, write_world(scenario, folder, options), seed, installation, gui
                )
                save_scenario(scenario, folder / "scenario.yaml")
                save_policy(policy, folder / "policy.json")
                for node in (
                    *mission_nodes(
                        folder / "policy.json",
                        reader,
                        sim_time=True,
                        autostart=False,
                        tree=tree or "",
                    ),
                    *simulation_nodes(folder / "scenario.yaml", seed, installation, faults),
                ):
                    processes.start(node.name, node.command_line(folder))
                with observing(spectators) as observer:
                    observer.on_verdict = on_verdict
                    verdict, progress = supervise(observer, processes)
        finally:
            if logs:
                shutil.copytree(folder, logs, dirs_exist_ok=True)
    return MissionReport(verdict, progress, time.monotonic() - started_s, observer.faults_struck)


def _folder_for_logs() -> Path | None:
    """A run's files have names such as scenario.yaml, so they go only where a run's went before."""
    if not (name := os.environ.get("RERACK_LOGS")):
        return None
    folder = make_folder(Path(name), "RERACK_LOGS")
    if any(folder.iterdir()) and not (folder / "gazebo.log").exists():
        raise InputError(f"{folder}: holds other files. Name a new or empty folder in RERACK_LOGS.")
    return folder


def _start_gazebo(
    processes: Processes, world: Path, seed: int, installation: Installation, gui: bool
) -> None:
    for name, command in gazebo_commands(world, seed, installation, gui=gui).items():
        processes.start(name, command, GAZEBO_NICENESS)
