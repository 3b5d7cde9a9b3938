"""Inspect: drive to where the targets can be read, and say what each is.

It writes no label into the map. Its frames go through the map's own voting, like any others.
"""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np

from rerack_core.geometry import Array, lengths
from rerack_core.skill import Code, Inspect
from rerack_skills.arm.motions import stow
from rerack_skills.driving.manoeuvres import halt
from rerack_skills.look.pilot import follow_policy
from rerack_skills.look.policy import SHIPPED_FILE, load_actor
from rerack_skills.look.survey import Survey
from rerack_skills.robot import Robot
from rerack_skills.skill import Skill
from rerack_skills.stepper import Done, SkillError, Steps, together, until

LONGEST_BUDGET_S = 600.0
FURTHEST_M = 50.0

Driver = Callable[[Robot, Survey], Steps[None]]


def inspect_skill(policy: Path | None = None) -> Skill:
    """With a policy for the solid rules, or the shipped one. Raises InputError."""
    actor = cache(partial(load_actor, policy or SHIPPED_FILE))
    if policy:
        actor()  # a bad file is refused now, and not in the middle of a mission
    return skill_driven_by(lambda robot, survey: follow_policy(actor(), robot, survey))


def skill_driven_by(driver: Driver) -> Skill:
    """Inspect, with another way to drive while it reads."""
    return Skill(partial(_inspect, driver), LONGEST_BUDGET_S + 10)


def _inspect(driver: Driver, robot: Robot, goal: Inspect) -> Steps[Done]:
    targets = _checked_targets(robot, goal)
    survey, deadline_s = Survey(robot, targets), robot.time_s + goal.budget_s

    def is_over() -> bool:
        survey.update()
        robot.stage = f"has named {sum(map(bool, survey.answer().labels))} of {len(targets)}"
        return survey.is_settled or robot.time_s >= deadline_s

    yield from until(is_over, together(driver(robot, survey), stow(robot)))
    yield from halt(robot)
    answer = survey.answer()
    return Done(f"read {', '.join(label or '?' for label in answer.labels)}", answer)


def _checked_targets(robot: Robot, goal: Inspect) -> Array:
    if not 1 <= len(goal.targets) <= Inspect.MOST_TARGETS:
        problem = f"has {len(goal.targets)} targets. Give 1 to {Inspect.MOST_TARGETS}"
    elif not 0 < goal.budget_s <= LONGEST_BUDGET_S:
        problem = f"has a budget of {goal.budget_s:g} s. Give over 0, up to {LONGEST_BUDGET_S:g}"
    else:
        targets = np.array(goal.targets, float)
        if (lengths(targets - robot.pose.xy) <= FURTHEST_M).all():
            return targets
        problem = f"has a target that is not within {FURTHEST_M:g} m. Give metres in the map frame"
    raise SkillError(Code.BAD_GOAL, f"the goal {problem}")
