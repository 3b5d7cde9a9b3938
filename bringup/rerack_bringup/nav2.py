"""Nav2's processes and their parameters."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

import rerack_config
from rerack_bringup.graph import RosNode
from rerack_bringup.installation import need_program
from rerack_core.errors import InputError, MissingPartError
from rerack_ros.nav2 import VELOCITY

SETTINGS = rerack_config.ROOT / "nav2"
ROBOTIS = "turtlebot3_manipulation_navigation2"
PACKAGES = {  # in the order in which they are activated
    "map_server": "nav2_map_server",
    "amcl": "nav2_amcl",
    "controller_server": "nav2_controller",
    "planner_server": "nav2_planner",
    "behavior_server": "nav2_behaviors",
    "bt_navigator": "nav2_bt_navigator",
    "velocity_smoother": "nav2_velocity_smoother",
}
ONLY_STOCK = ("behavior_server", "velocity_smoother")
Tree = dict[str, Any]


@dataclass(frozen=True)
class Mapping:
    """The map that Nav2 is to use, if any."""

    file: Path | None = None
    external_localizer: bool = False  # such as SLAM Toolbox, in place of AMCL

    @property
    def has_map(self) -> bool:
        """Whether Nav2 works in the map frame, and not in odom."""
        return bool(self.file) or self.external_localizer


def servers_for(mapping: Mapping, stock: bool) -> list[str]:
    """The names of those that run."""
    is_wanted = dict.fromkeys(ONLY_STOCK, stock) | {
        "map_server": bool(mapping.file),
        "amcl": bool(mapping.file) and not mapping.external_localizer,
    }
    return [name for name in PACKAGES if is_wanted.get(name, True)]


def activator_node(mapping: Mapping, stock: bool) -> RosNode:
    """It ends once the servers are active. From then on the launch watches their processes."""
    node = RosNode.ours("nav2_activator", "rerack_ros.nav2.activator")
    return replace(node, arguments=tuple(servers_for(mapping, stock)))


def nav2_nodes(
    folder: Path, sim_time: bool, mapping: Mapping, stock: bool, namespace: str = "/"
) -> list[RosNode]:
    """None of them publishes cmd_vel. Raises InputError."""
    parameters = nav2_parameters(sim_time, mapping, _robotis_file() if stock else None)
    path = folder / "nav2.yaml"
    path.write_text(yaml.safe_dump(_within(namespace, parameters)))
    nodes = []
    for name in servers_for(mapping, stock):
        need_program(PACKAGES[name], name, "launch with navigator:=direct")
        is_smoothed = stock and name in ("controller_server", "velocity_smoother")
        velocity = "cmd_vel_nav" if is_smoothed else VELOCITY
        node = RosNode(
            name,
            PACKAGES[name],
            name,
            {"use_sim_time": sim_time},
            remappings={"cmd_vel": velocity, "cmd_vel_smoothed": VELOCITY},
            ros_arguments=("--log-level", "warn"),
            parameter_files=(path,),
        )
        nodes.append(node)
    return nodes


def nav2_parameters(sim_time: bool, mapping: Mapping, stock_file: Path | None) -> Tree:
    """Every Nav2 node's, from ours or from ROBOTIS's `stock_file`. Raises InputError."""
    if mapping.has_map and stock_file:
        raise InputError("the baseline runs without a map. Leave out map and localizer.")
    if mapping.file and not mapping.file.is_file():
        raise InputError(f"{mapping.file}: no such file. Give map:= the YAML file of a saved map.")
    files = [stock_file, SETTINGS / "stock.yaml"] if stock_file else [SETTINGS / "nav2.yaml"]
    files += [SETTINGS / "with_map.yaml"] if mapping.has_map else []
    parameters: Tree = {}
    for file in files:
        _merge(parameters, yaml.safe_load(file.read_bytes()))
    if mapping.file:
        _own(parameters, "map_server")["yaml_filename"] = str(mapping.file)
    if not stock_file:
        # It loads a tree for each of its two actions, and the stock ones need the recoveries.
        for action in ("to_pose", "through_poses"):
            _own(parameters, "bt_navigator")[f"default_nav_{action}_bt_xml"] = str(
                SETTINGS / "tree.xml"
            )
    _set_clocks(parameters, sim_time)
    return parameters


def _robotis_file() -> Path:
    from ament_index_python import PackageNotFoundError, get_package_share_path

    try:
        return get_package_share_path(ROBOTIS) / "param/turtlebot3.yaml"
    except PackageNotFoundError:
        remedy = f"Run 'sudo apt install ros-humble-{ROBOTIS.replace('_', '-')}'."
        raise MissingPartError(f"stock:=true needs ROBOTIS's Nav2 settings. {remedy}") from None


def _own(parameters: Tree, node: str) -> Tree:
    return parameters[node]["ros__parameters"]


def _merge(base: Tree, changes: Tree) -> None:
    for key, value in changes.items():
        if isinstance(value, dict):
            _merge(base.setdefault(key, {}), value)
        else:
            base[key] = value


def _set_clocks(parameters: Tree, sim_time: bool) -> None:
    for key, value in parameters.items():
        if key == "ros__parameters":
            value["use_sim_time"] = sim_time
        else:
            _set_clocks(value, sim_time)


def _within(namespace: str, parameters: Tree) -> Tree:
    """Costmaps are in namespaces of their own, so their topics are absolute, and move along."""
    prefix = namespace.rstrip("/")

    def moved(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: moved(name, inner) for name, inner in value.items()}
        return prefix + value if key.endswith("topic") and str(value).startswith("/") else value

    return {f"{prefix}/{node}": moved(node, settings) for node, settings in parameters.items()}
