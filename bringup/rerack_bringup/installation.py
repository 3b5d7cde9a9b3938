"""Finds ROS, Gazebo and a bridge between them, or says how to install what is missing."""

import importlib.util
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from rerack_core.errors import MissingPartError

OR_DEV = "Or run the command through 'scripts/dev', which brings its own."


@dataclass(frozen=True)
class Installation:
    """The Gazebo that this machine has."""

    gazebo: tuple[str, ...]  # the command
    fortress: bool
    has_bridge: bool  # ros_gz_bridge; without it, the relay serves


def require_ros() -> None:
    """Raises MissingPartError."""
    if not _has_module("rclpy"):
        raise MissingPartError(
            "this needs ROS 2, and rclpy is not installed. Install ROS 2 Humble and run "
            f"'source /opt/ros/humble/setup.bash'. {OR_DEV}"
        )
    if not _has_module("rerack_interfaces"):
        raise MissingPartError(
            "rerack_interfaces is not built. Run 'colcon build' in the repository, then "
            f"'source install/setup.bash'. {OR_DEV}"
        )


def find_installation(*, gui: bool) -> Installation:
    """Raises MissingPartError."""
    require_ros()
    # Humble's bridge speaks to Fortress, whose command is ign; gz may then be Gazebo Classic's.
    bridge = find_program("ros_gz_bridge", "parameter_bridge")
    fortress = bool(bridge and shutil.which("ign"))
    if not (fortress or shutil.which("gz")):
        raise MissingPartError(
            f"Gazebo is not installed. Run 'sudo apt install ros-humble-ros-gz'. {OR_DEV}"
        )
    if not (bridge or _has_module("gz.transport14")):
        raise MissingPartError(
            "nothing bridges Gazebo and ROS. Run 'sudo apt install ros-humble-ros-gz-bridge'. "
            + OR_DEV
        )
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        if gui:
            raise MissingPartError(
                "Gazebo's window needs a screen, and DISPLAY is not set. Leave it out; "
                "'rerack run --video' saves a run."
            )
        if fortress:
            raise MissingPartError(
                "Gazebo Fortress needs a screen for its sensors, and DISPLAY is not set. Run "
                "'sudo apt install xvfb', and put 'xvfb-run' before the command."
            )
    return Installation(("ign", "gazebo") if fortress else ("gz", "sim"), fortress, bool(bridge))


def _has_module(name: str) -> bool:
    try:
        return importlib.util.find_spec(name) is not None
    except ModuleNotFoundError:  # its parent package
        return False


def find_program(package: str, name: str) -> Path | None:
    """What `ros2 run` would start."""
    prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
    programs = (Path(prefix, "lib", package, name) for prefix in prefixes if prefix)
    return next((program for program in programs if program.is_file()), None)


def need_program(package: str, name: str, otherwise: str = "") -> str:
    """Raises MissingPartError. `otherwise` is a way to do without it."""
    if program := find_program(package, name):
        return str(program)
    remedies = filter(
        None, (f"'sudo apt install ros-humble-{package.replace('_', '-')}'", otherwise)
    )
    raise MissingPartError(f"{package} is not installed. Run {', or '.join(remedies)}.")
