"""Perceive: find dumbbells and blocks, turning and then driving about while one is missing."""

import math
from collections.abc import Callable

from rerack_core.geometry import Array, Pose
from rerack_core.props import Prop, State
from rerack_core.skill import Code, Perceive
from rerack_skills.arm.motions import stow
from rerack_skills.driving.approach import go_and_look
from rerack_skills.driving.manoeuvres import halt, turn
from rerack_skills.goals import named_prop
from rerack_skills.mapping.viewpoints import next_viewpoint
from rerack_skills.robot import Robot
from rerack_skills.stepper import SkillError, Steps, together, until

SEARCH_DEADLINE_S = 400.0  # time to look from all of the search area
# At the top speed a thing is in only two or three frames, and a search must not miss it.
SEARCH_TURN_SHARE = 0.7
SAME_PLACE_M = 0.5  # glimpses nearer together than this are of one thing


def perceive(robot: Robot, goal: Perceive) -> Steps[str]:
    """Find the goal's targets, or look round once."""
    targets = [named_prop(robot.props, target) for target in goal.targets]
    landmarks = robot.world.landmarks
    deadline_s = robot.time_s + SEARCH_DEADLINE_S

    def unknown() -> list[Prop]:
        return [p for p in targets if p.label != robot.held and not landmarks.find(p.label)]

    def missing() -> list[Prop]:
        return [p for p in unknown() if not landmarks.is_confirmed(p.label, State.FALLEN)]

    if goal.stay or not targets:
        yield from until(lambda: targets and not unknown(), _look_round(robot, 1.0))
        yield from halt(robot)
        return f"knows {len(landmarks.all())} landmarks"

    yield from until(lambda: not missing() or robot.time_s > deadline_s, _search(robot, missing))
    yield from halt(robot)
    if missing():
        raise SkillError(Code.NOT_FOUND, f"cannot find {_names(missing())}")
    if unknown():
        raise SkillError(Code.TOPPLED, f"{_names(unknown())} has fallen over")
    return f"found {_names(targets)}"


def _names(props: list[Prop]) -> str:
    return " and ".join(prop.name for prop in props)


def _search(robot: Robot, missing: Callable[[], list[Prop]]) -> Steps[None]:
    """Ends when no place is left that would show anything new."""
    if robot.world.landmarks.lost.intersection(prop.label for prop in missing()):
        robot.viewpoints.clear()  # it may be where the robot has already looked
    inspected: list[Array] = []
    unreachable: list[Array] = []
    yield from _look_round(robot, SEARCH_TURN_SHARE)
    while True:
        if doubt := _next_doubt(robot, missing(), inspected):
            inspected.append(doubt[1])
            yield from _unless_blocked(_inspect(robot, *doubt))
            continue
        viewpoint = next_viewpoint(robot.world, robot.viewpoints, unreachable)
        if viewpoint is None:
            return
        if not (yield from _unless_blocked(_look_from(robot, viewpoint))):
            unreachable.append(viewpoint)


def _next_doubt(
    robot: Robot, missing: list[Prop], inspected: list[Array]
) -> tuple[Prop, Array] | None:
    """The nearest thing that has been glimpsed, and could be a missing one."""
    # One mark may be misread as another.
    lacks_a_mark = any(prop.appearance.mark for prop in missing)
    doubts = [
        (prop, point)
        for prop, point in robot.world.landmarks.doubts()
        if (prop in missing or (prop.appearance.mark and lacks_a_mark))
        and all(math.dist(point, other) > SAME_PLACE_M for other in inspected)
    ]
    return min(doubts, key=lambda doubt: math.dist(doubt[1], robot.pose[:2]), default=None)


def _inspect(robot: Robot, prop: Prop, point: Array) -> Steps[None]:
    def is_settled() -> bool:
        doubts = robot.world.landmarks.doubts()
        return all(math.dist(point, other) > SAME_PLACE_M for _, other in doubts)

    robot.stage = f"taking a closer look at {prop.name}"
    yield from until(is_settled, go_and_look(robot, lambda: point, prop))


def _look_from(robot: Robot, viewpoint: Array) -> Steps[None]:
    robot.stage = "driving to a new viewpoint"
    yield from robot.travel(robot, Pose(*viewpoint))
    yield from _look_round(robot, SEARCH_TURN_SHARE)


def _look_round(robot: Robot, share_of_top_speed: float) -> Steps[None]:
    robot.stage = "looking round"
    yield from together(turn(robot, math.tau, share_of_top_speed), stow(robot))
    robot.viewpoints.append(robot.pose.xy)


def _unless_blocked(steps: Steps[None]) -> Steps[bool]:
    try:
        yield from steps
    except SkillError as error:
        if error.code != Code.BLOCKED:
            raise
        return False
    return True
