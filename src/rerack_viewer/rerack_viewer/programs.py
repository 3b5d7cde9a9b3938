"""The executable of the viewer's node."""

from rerack_ros.programs import program

viewer = program("rerack_viewer.ros_node")
