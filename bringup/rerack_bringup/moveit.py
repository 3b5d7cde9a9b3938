"""The process that plans the arm's motions with MoveIt."""

import importlib.util

from rerack_bringup.graph import ONE_INTERRUPT, RosNode
from rerack_core.errors import MissingPartError


def planner_node(sim_time: bool, stock: bool = False) -> RosNode:
    """`stock` plans with ROBOTIS's settings. Raises MissingPartError."""
    if importlib.util.find_spec("moveit") is None:
        raise MissingPartError(
            "planner:=moveit needs moveit_py, which came with MoveIt 2.5.10. Run 'sudo apt update "
            "&& sudo apt install ros-humble-moveit-py ros-humble-moveit-planners-ompl', or launch "
            "with planner:=direct."
        )
    node = RosNode.ours(
        "planner", "rerack_ros.moveit.planner_node", use_sim_time=sim_time, stock=stock
    )
    return node.under(*ONE_INTERRUPT)  # as MoveIt takes the signals over while it starts
