"""The executable of the tree's node."""

from rerack_ros.programs import program

tree = program("rerack_behaviors.ros_node")
