"""Worlds for MuJoCo and Gazebo, the embedded body and the referee."""
