"""What sim.launch.py starts."""

import math

from launch import Action

import rerack_config
from rerack_bringup.doctor import doctor_node
from rerack_bringup.gazebo import EASYOCR_SPEED, GAZEBO_NICENESS
from rerack_bringup.graph import RosNode, gazebo_commands, simulation_nodes
from rerack_bringup.installation import find_installation, need_program
from rerack_bringup.launching import Launch
from rerack_core.errors import InputError
from rerack_core.scenario import save_scenario
from rerack_sim.gazebo.scene import Options, write_world

FASTEST = 10.0


def simulation(launch: Launch) -> list[Action]:
    """Gazebo, the nodes that make it a robot, and the mission. Raises InputError."""
    scenario, gui, seed = launch.scenario(), launch.flag("gui"), _seed(launch)
    installation = find_installation(gui=gui)
    options = Options(_speed(launch), gui=gui, fortress=installation.fortress)
    world = write_world(scenario, launch.folder, options)
    scenario_file = launch.folder / "scenario.yaml"
    save_scenario(scenario, scenario_file)
    referee, controllers, bridge = simulation_nodes(scenario_file, seed, installation)
    nice = "nice", "-n", str(GAZEBO_NICENESS)
    return [
        *(
            launch.process(name, (*nice, *command), vital=name != "window")
            for name, command in gazebo_commands(world, seed, installation, gui=gui).items()
        ),
        launch.node(bridge),
        launch.node(controllers.with_parameters(publish_tf=True)),
        launch.node(_state_publisher()),
        launch.last_node(referee.with_parameters(exit_when_done=True))
        if launch.flag("exit_when_done")
        else launch.node(referee),
        *launch.mission(doctor_node(sim_time=True), sim_time=True),
    ]


def _state_publisher() -> RosNode:
    name = "robot_state_publisher"
    parameters = {
        "use_sim_time": True,
        "robot_description": rerack_config.ROBOT_URDF.read_text(),
        "publish_frequency": 10.0,
    }
    need_program(name, name)
    return RosNode(name, name, name, parameters, ros_arguments=("--log-level", "warn"))


def _seed(launch: Launch) -> int:
    if not launch["seed"].isdecimal():
        raise InputError(f"seed:={launch['seed']} is no seed. Give a whole number from 0 up.")
    return int(launch["seed"])


def _speed(launch: Launch) -> float:
    if not launch["speed"]:
        return EASYOCR_SPEED if launch["reader"] != "builtin" else 1.0
    try:
        speed = float(launch["speed"])
    except ValueError:
        speed = math.nan
    if not 0 < speed <= FASTEST:
        raise InputError(f"speed:={launch['speed']}: give a number above 0, up to {FASTEST:g}.")
    return speed
