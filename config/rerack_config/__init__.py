"""Scenarios, the robot description and node parameters."""

from pathlib import Path

ROOT = Path(__file__).parent
COURSE_SCENARIO = ROOT / "scenarios/course.yaml"
ROBOT_URDF = ROOT / "robot/turtlebot3_manipulation.urdf"
ROBOT_SPECS = ROOT / "robot/specs.yaml"
TEXTURES = ROOT / "textures"
