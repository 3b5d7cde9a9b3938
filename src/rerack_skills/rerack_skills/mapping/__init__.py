"""Fuses odometry, lidar and camera into the robot's pose, landmarks and obstacles."""
