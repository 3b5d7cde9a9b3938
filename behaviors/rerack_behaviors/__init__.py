"""The mission tree, its leaves and its ROS 2 node."""
