"""Moves the arm and the gripper."""
