"""The skills as ROS 2 actions, and the nodes that connect them to a robot."""
