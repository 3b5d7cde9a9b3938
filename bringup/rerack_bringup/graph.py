"""The graph's processes, described once for the supervisor and for launch files."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rerack_bringup.installation import Installation
from rerack_core.scenario import load_scenario
from rerack_ros.gazebo.table import SET_POSE, TOPIC_TABLE
from rerack_ros.programs import HOLDING_INTERRUPTS


@dataclass(frozen=True)
class RosNode:
    name: str
    command: tuple[str, ...]  # without its ROS arguments
    parameters: dict[str, Any] = field(default_factory=dict)

    def under(self, *wrapper: str) -> "RosNode":
        return replace(self, command=(*wrapper, *self.command))

    def with_parameters(self, **parameters: Any) -> "RosNode":
        return replace(self, parameters={**self.parameters, **parameters})


def mission_nodes(policy: Path, reader: str, *, sim_time: bool, autostart: bool) -> list[RosNode]:
    """What runs on any robot. Each comes before those that it needs in order to stop."""
    clock = {"use_sim_time": sim_time}
    tree: dict[str, bool | str] = {"policy": str(policy), "autostart": autostart}
    return [
        RosNode("tree", python_command("rerack_behaviors.ros_node"), {**clock, **tree}),
        RosNode("skills", python_command("rerack_ros.skills_node"), {**clock, "reader": reader}),
        RosNode("watchdog", python_command("rerack_ros.watchdog_node"), {**clock}),
    ]


def viewer_node(**parameters: Any) -> RosNode:
    """It goes by its messages' stamps, as each tick of a simulated clock would wake it."""
    return RosNode("viewer", python_command("rerack_viewer.ros_node"), parameters)


def simulation_nodes(
    scenario: Path, seed: int, installation: Installation, faults: Sequence[str] = ()
) -> list[RosNode]:
    """What makes Gazebo look like the robot. These go by their messages' stamps, not by a clock."""
    table = {"config_file": str(TOPIC_TABLE)}
    errors: dict[str, bool | int | float | str] = {
        "seed": seed % 2**63,
        "odometry_error": load_scenario(scenario).physics.odometry_error,
    }
    referee = RosNode(
        "referee", python_command("rerack_ros.gazebo.referee_node"), {"scenario": str(scenario)}
    )
    controllers = RosNode(
        "controllers", python_command("rerack_ros.gazebo.controllers_node"), errors
    )
    bridge = (
        RosNode("bridge", (str(installation.bridge),), {**table})
        if installation.bridge
        else RosNode("relay", python_command("rerack_ros.gazebo.relay_node"), {**table})
    )
    if not faults:
        return [referee, controllers, bridge]
    sabotage = {
        "scenario": str(scenario),
        "faults": ",".join(faults),
        "seed": errors["seed"],
        "bridged": bool(installation.bridge),
    }
    saboteur = RosNode("saboteur", python_command("rerack_ros.gazebo.saboteur_node"), sabotage)
    return [referee, controllers, saboteur, _through_saboteur(bridge, installation)]


def _through_saboteur(bridge: RosNode, installation: Installation) -> RosNode:
    from rerack_ros import topics  # needs rclpy

    service = [f"{SET_POSE}@ros_gz_interfaces/srv/SetEntityPose"] if installation.bridge else []
    rules = [f"{topic}:={topics.SABOTEUR}{topic}" for topic in (topics.SCAN, topics.IMAGE)]
    remaps = [word for rule in rules for word in ("--remap", rule)]
    return replace(bridge, command=(*bridge.command, *service, "--ros-args", *remaps, "--"))


def gazebo_commands(
    world: Path, seed: int, installation: Installation, *, gui: bool
) -> dict[str, tuple[str, ...]]:
    """By name. Apart, because one command for both would leave its children behind if killed."""
    # Gazebo takes a seed of 0 to mean none. Fortress has no such option.
    seeding = () if installation.fortress else ("--seed", str(seed % 2**30 + 1))
    screen = () if installation.fortress else ("--headless-rendering",)
    server = (*installation.gazebo, "-s", "-r", *screen, *seeding, str(world))
    return {"gazebo": server, **({"window": (*installation.gazebo, "-g")} if gui else {})}


def python_command(module: str) -> tuple[str, ...]:
    """What starts one of Rerack's own nodes."""
    return *HOLDING_INTERRUPTS, sys.executable, "-m", "rerack_ros.programs", module
