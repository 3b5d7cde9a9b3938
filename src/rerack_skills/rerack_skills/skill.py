"""A skill as a host knows it: its steps, its deadline and the sensors that it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rerack_skills.robot import Robot
from rerack_skills.stepper import Done, Steps

SENSORS = ("odometry", "joint states", "lidar", "camera")


@dataclass(frozen=True)
class Skill:
    """`run` takes the robot and a goal. The host stops it after `deadline_s` of robot time."""

    run: Callable[[Robot, Any], Steps[str | Done]]
    deadline_s: float
    sensors: tuple[str, ...] = SENSORS  # those that it cannot run without
