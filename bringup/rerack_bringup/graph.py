"""The graph's processes, described once for the supervisor and for launch files."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from rerack_bringup.installation import Installation, need_program
from rerack_core.scenario import load_scenario
from rerack_ros.gazebo.table import SET_POSE, TOPIC_TABLE
from rerack_ros.programs import HOLDING_INTERRUPTS

# ROS's own libraries name these absolutely, which would join two robots' frames and clocks.
INTO_NAMESPACE = {"/tf": "tf", "/tf_static": "tf_static", "/clock": "clock"}
ONE_INTERRUPT = (*HOLDING_INTERRUPTS, sys.executable, "-m", "rerack_bringup.one_interrupt")


@dataclass(frozen=True)
class RosNode:
    """One process of the graph."""

    name: str
    package: str
    executable: str
    parameters: dict[str, Any] = field(default_factory=dict)
    arguments: tuple[str, ...] = ()
    remappings: dict[str, str] = field(default_factory=dict)
    ros_arguments: tuple[str, ...] = ()
    parameter_files: tuple[Path, ...] = ()  # read before `parameters`
    wrapper: tuple[str, ...] = ()  # the words of a command that runs it
    module: str = ""  # of one of Rerack's own, by which it starts without a colcon build

    @classmethod
    def ours(cls, name: str, module: str, **parameters: Any) -> "RosNode":
        """Its executable has its name. See rerack_ros.programs."""
        package = module.partition(".")[0]
        return cls(name, package, name, parameters, wrapper=HOLDING_INTERRUPTS, module=module)

    def under(self, *wrapper: str) -> "RosNode":
        """The same, run by this command."""
        return replace(self, wrapper=(*wrapper, *self.wrapper))

    def with_parameters(self, **parameters: Any) -> "RosNode":
        """The same, with these too."""
        return replace(self, parameters={**self.parameters, **parameters})

    def write_parameters(self, folder: Path) -> list[Path]:
        """All its parameter files. On a command line, ROS would read a path's text as YAML."""
        path = folder / f"{self.name}_parameters.yaml"
        path.write_text(yaml.safe_dump({"/**": {"ros__parameters": self.parameters}}))
        return [*self.parameter_files, path]

    def command_line(self, folder: Path, namespace: str = "/") -> list[str]:
        """What starts it where there is no `ros2 launch`."""
        own = sys.executable, "-m", "rerack_ros.programs", self.module
        program = own if self.module else (need_program(self.package, self.executable),)
        words = [*self.wrapper, *program, *self.arguments, "--ros-args", *self.ros_arguments]
        for old, new in {"__ns": namespace, **INTO_NAMESPACE, **self.remappings}.items():
            words += ["--remap", f"{old}:={new}"]
        for path in self.write_parameters(folder):
            words += ["--params-file", str(path)]
        return words


def mission_nodes(
    policy: Path, reader: str, *, sim_time: bool, autostart: bool, tree: str = ""
) -> list[RosNode]:
    """What runs on any robot. Each comes before those that it needs in order to stop."""
    nodes = (
        RosNode.ours(
            "tree", "rerack_behaviors.ros_node", policy=str(policy), autostart=autostart, tree=tree
        ),
        RosNode.ours("skills", "rerack_ros.skills_node", reader=reader, tree=tree),
        RosNode.ours("watchdog", "rerack_ros.watchdog_node"),
    )
    return [node.with_parameters(use_sim_time=sim_time) for node in nodes]


def viewer_node(**parameters: Any) -> RosNode:
    """It goes by its messages' stamps, as each tick of a simulated clock would wake it."""
    return RosNode.ours("viewer", "rerack_viewer.ros_node", **parameters)


def simulation_nodes(
    scenario: Path, seed: int, installation: Installation, faults: Sequence[str] = ()
) -> list[RosNode]:
    """What makes Gazebo look like the robot. These go by their messages' stamps, not by a clock."""
    seed, odometry_error = seed % 2**63, load_scenario(scenario).physics.odometry_error
    referee = RosNode.ours("referee", "rerack_ros.gazebo.referee_node", scenario=str(scenario))
    controllers = RosNode.ours(
        "controllers",
        "rerack_ros.gazebo.controllers_node",
        seed=seed,
        odometry_error=odometry_error,
    )
    bridge = (
        RosNode("bridge", "ros_gz_bridge", "parameter_bridge")
        if installation.has_bridge
        else RosNode.ours("relay", "rerack_ros.gazebo.relay_node")
    ).with_parameters(config_file=str(TOPIC_TABLE))
    if not faults:
        return [referee, controllers, bridge]
    injector = RosNode.ours(
        "fault_injector",
        "rerack_ros.gazebo.fault_injector_node",
        scenario=str(scenario),
        faults=",".join(faults),
        seed=seed,
        bridged=installation.has_bridge,
    )
    return [referee, controllers, injector, _through_fault_injector(bridge, installation)]


def _through_fault_injector(bridge: RosNode, installation: Installation) -> RosNode:
    from rerack_ros import topics  # needs rclpy

    service = (f"{SET_POSE}@ros_gz_interfaces/srv/SetEntityPose",) * installation.has_bridge
    remappings = {topic: topics.BEFORE_FAULTS + topic for topic in (topics.SCAN, topics.IMAGE)}
    return replace(bridge, arguments=service, remappings=remappings)


def gazebo_commands(
    world: Path, seed: int, installation: Installation, *, gui: bool
) -> dict[str, tuple[str, ...]]:
    """By name. Apart, because one command for both would leave its children behind if killed."""
    # Gazebo takes a seed of 0 to mean none. Fortress has no such option.
    seeding = () if installation.fortress else ("--seed", str(seed % 2**30 + 1))
    screen = () if installation.fortress else ("--headless-rendering",)
    server = (*installation.gazebo, "-s", "-r", *screen, *seeding, str(world))
    return {"gazebo": server, **({"window": (*installation.gazebo, "-g")} if gui else {})}
