"""Drives the robot by the second version's policy, through the skills' check for obstacles."""

import math

import numpy as np

from rerack_core.body import Command
from rerack_core.network import Network
from rerack_skills.driving.manoeuvres import make_room
from rerack_skills.driving.steering import safely
from rerack_skills.look.senses import INPUTS, MEMORY, describe, remember
from rerack_skills.look.sight import motion_of
from rerack_skills.look.survey import Survey
from rerack_skills.robot import Robot
from rerack_skills.stepper import Steps, until

# Five times in each of the policy's own steps, so that it sees each frame's effect at once.
DECISION_S = 0.2
STALLED_S, HEADWAY_M = 8.0, 0.25  # less headway in this time, and it makes room


def follow_policy(actor: Network, robot: Robot, survey: Survey) -> Steps[None]:
    """Never ends. Raises SkillError if the robot is boxed in."""
    memory = np.zeros(1, MEMORY)[0]
    mark, marked_s = robot.pose.xy, robot.time_s

    def is_stalled() -> bool:
        nonlocal mark, marked_s
        if math.dist(robot.pose[:2], mark) > HEADWAY_M:
            mark, marked_s = robot.pose.xy, robot.time_s
        return robot.time_s - marked_s > STALLED_S

    while True:
        yield from until(is_stalled, _steer(actor, robot, survey, memory))
        yield from make_room(robot)
        marked_s = robot.time_s


def _steer(actor: Network, robot: Robot, survey: Survey, memory: np.void) -> Steps[None]:
    while True:
        discs, confidences = survey.discs(robot.pose), survey.confidences
        memory["yaw"] = robot.pose.yaw
        inputs = np.zeros(INPUTS, np.float32)
        remember(memory, discs, confidences, DECISION_S)
        describe(memory, discs, confidences, inputs)
        speed, turn = np.clip(actor(inputs[None])[0], -1, 1).tolist()
        memory["speed"], memory["turn"] = speed, memory["side"] * turn
        distance_m, angle = motion_of(speed, float(memory["turn"]))
        # A step of the rules is one second, so its distance and angle are also the velocity.
        wish = Command(distance_m, angle)
        aim = 2 * distance_m * np.array([math.cos(angle), math.sin(angle)])
        due_s = robot.time_s + DECISION_S - 1e-3
        while robot.time_s < due_s:
            yield safely(robot, wish, aim)
