"""Perceive: find dumbbells and blocks, turning and then driving about while one is missing."""

import math

from rerack_core.geometry import Array, Pose
from rerack_core.skill import Code, Perceive
from rerack_skills.arm.motions import stow
from rerack_skills.driving.manoeuvres import halt, turn
from rerack_skills.goals import checked_label
from rerack_skills.mapping.viewpoints import next_viewpoint
from rerack_skills.robot import Robot, name_of
from rerack_skills.stepper import SkillError, Steps, together, until

SEARCH_DEADLINE_S = 300.0


def perceive(robot: Robot, goal: Perceive) -> Steps[str]:
    targets = [checked_label(target) for target in goal.targets]
    deadline_s = robot.time_s + SEARCH_DEADLINE_S

    def missing() -> list[str]:
        known = robot.world.landmarks.find
        return [label for label in targets if label != robot.held and not known(label)]

    if not targets:
        yield from together(_look_round(robot), stow(robot))
    elif missing():
        yield from until(lambda: not missing() or robot.time_s > deadline_s, _search(robot))
        yield from halt(robot)
    if missing():
        raise SkillError(Code.NOT_FOUND, f"cannot find {' or '.join(map(name_of, missing()))}")
    return f"knows {len(robot.world.landmarks.all())} landmarks"


def _search(robot: Robot) -> Steps[None]:
    """Ends when no place is left that would show anything new."""
    yield from together(_look_round(robot), stow(robot))
    # A slow or dropped frame may have missed something in the quick turn.
    yield from _look_round(robot, share_of_top_speed=0.5)
    unreachable: list[Array] = []
    while True:
        viewpoint = next_viewpoint(robot.world, robot.viewpoints, unreachable, robot.sizes)
        if viewpoint is None:
            return
        robot.stage = "driving to a new viewpoint"
        try:
            yield from robot.travel(robot, Pose(*viewpoint))
        except SkillError as error:
            if error.code != Code.BLOCKED:
                raise
            unreachable.append(viewpoint)
        else:
            yield from _look_round(robot)


def _look_round(robot: Robot, share_of_top_speed: float = 1.0) -> Steps[None]:
    robot.stage = "looking round"
    yield from turn(robot, math.tau, share_of_top_speed)
    robot.viewpoints.append(robot.pose.xy)
