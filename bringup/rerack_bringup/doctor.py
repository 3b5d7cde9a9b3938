"""The doctor's process, and what this machine can run."""

import importlib.util
import os
from dataclasses import replace
from pathlib import Path

from rerack_bringup.graph import RosNode
from rerack_bringup.installation import find_installation, require_ros
from rerack_bringup.isolation import stay_on_loopback
from rerack_core.errors import MissingPartError
from rerack_ros.doctor import Finding

# For each use, the ROS packages that it needs.
USES = {
    "launch files": ("launch_ros", "robot_state_publisher", "py_trees_ros"),
    "Nav2": ("nav2_simple_commander", "nav2_bt_navigator", "nav2_controller"),
    "MoveIt": ("moveit_py", "moveit_planners_ompl"),
    "hardware": ("turtlebot3_manipulation_bringup", "turtlebot3_manipulation_hardware"),
}


def doctor_node(sim_time: bool, wait_s: float = 60.0, compressed: bool = False) -> RosNode:
    """It ends with status 0 once the robot is healthy, or with 1 and a report after `wait_s`."""
    arguments = ["sim" if sim_time else "hardware", str(wait_s), *["--compressed"] * compressed]
    return replace(
        RosNode.ours("doctor", "rerack_ros.doctor.preflight"), arguments=tuple(arguments)
    )


def check_machine() -> list[Finding]:
    """Each part is optional, so its absence is a warning."""
    findings = [
        _check_module("embedded simulator", "mujoco", "pip install mujoco"),
        _check_module("EasyOCR", "easyocr", "pip install '.[easyocr]'"),
        _check_module("training", "stable_baselines3", "pip install '.[train]'"),
        _check_gazebo(),
    ]
    for use, packages in USES.items():
        absent = [package for package in packages if not has_package(package)]
        if absent:
            detail = f"cannot run without {', '.join(absent)}"
            findings.append(Finding(use, "warning", detail, f"On Humble, run '{apt(*absent)}'."))
        else:
            findings.append(Finding(use, "ok", "installed"))
    return findings


def check_robot(
    robot: str | None, *, compressed: bool, network: bool, wait_s: float, namespace: str = ""
) -> list[Finding]:
    """Examine the running graph. `robot` is sim, hardware, or None for whichever runs."""
    try:
        join_graph(network=network)
    except MissingPartError as error:
        return [Finding("robot", "failed" if robot else "warning", "not checked", str(error))]
    from rerack_ros.doctor.probe import examine

    return examine(robot, compressed=compressed, wait_s=wait_s, namespace=namespace)


def join_graph(*, network: bool) -> None:
    """Lets this process see a launched graph. Raises MissingPartError."""
    require_ros()
    if not network:
        stay_on_loopback()


def has_package(name: str) -> bool:
    """Whether a sourced workspace has this ROS package."""
    prefixes = filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
    index = "share/ament_index/resource_index/packages"
    return any(Path(prefix, index, name).exists() for prefix in prefixes)


def apt(*packages: str) -> str:
    """The command that installs these ROS packages on Humble."""
    return "sudo apt install " + " ".join(f"ros-humble-{p.replace('_', '-')}" for p in packages)


def _check_module(use: str, module: str, command: str) -> Finding:
    if importlib.util.find_spec(module):
        return Finding(use, "ok", "installed")
    return Finding(use, "warning", f"cannot run without {module}", f"Run: {command}")


def _check_gazebo() -> Finding:
    try:
        installation = find_installation(gui=False)
    except MissingPartError as error:
        return Finding("Gazebo", "warning", "cannot run", str(error))
    return Finding("Gazebo", "ok", f"installed, as '{' '.join(installation.gazebo)}'")
