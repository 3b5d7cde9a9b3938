"""One world, once with Inspect and once turning on the spot. Both fuse their frames alike."""

import math
import tempfile
from contextlib import closing
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from rerack_core.body import Detector
from rerack_core.errors import InputError
from rerack_core.skill import Code, FloorPoint, Inspect
from rerack_sim.embedded.body import EmbeddedBody
from rerack_sim.illegible import IllegibleWorld, illegible_world
from rerack_skills.driving.manoeuvres import turn
from rerack_skills.host import SkillHost
from rerack_skills.look.inspection import inspect_skill, skill_driven_by
from rerack_skills.look.survey import Survey
from rerack_skills.perceive import SEARCH_TURN_SHARE
from rerack_skills.robot import Robot
from rerack_skills.skill import Skill
from rerack_skills.stepper import Steps

PLACE_ERROR_M = 0.05  # in the targets that the robot is given
TWO_TURNS_S = 10.0  # the least that turning gets, however quick Inspect was


@dataclass(frozen=True)
class Tally:
    """What came of reading some labels. Tallies add up."""

    labels: int = 0
    wrong: int = 0
    unknown: int = 0
    collisions: int = 0
    robot_time_s: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        return (
            f"{self.wrong} wrong and {self.unknown} unknown of {self.labels}, "
            f"{self.collisions} collisions, {self.robot_time_s:.0f} s"
        )


def compare(
    seed: int, budget_s: float, detector: Detector, policy: Path | None = None
) -> tuple[Tally, Tally]:
    """Turning gets the time that Inspect took."""
    with tempfile.TemporaryDirectory() as folder:
        world = illegible_world(seed, Path(folder))
        ours = trial(world, inspect_skill(policy), budget_s, detector, seed)
        same_s = min(budget_s, max(ours.robot_time_s, TWO_TURNS_S))
        return ours, trial(world, skill_driven_by(_keep_turning), same_s, detector, seed)


def trial(
    world: IllegibleWorld, skill: Skill, budget_s: float, detector: Detector, seed: int
) -> Tally:
    """Read every block of one world by this skill."""
    scenario, host = world.scenario, SkillHost(skills={Inspect: skill})
    places = scenario.robot.to_local([pose.xy for pose in scenario.blocks.values()])
    places += np.random.default_rng(seed).normal(0, PLACE_ERROR_M, places.shape)
    call = host.start(Inspect(tuple(FloorPoint(*place) for place in places.tolist()), budget_s))
    with closing(EmbeddedBody(scenario, detector, seed, faces=world.faces)) as body:
        while (outcome := call.poll()) is None:
            body.act(host.step(body.sense()))
        verdict, time_s = body.verdict(), body.stage.time_s
    if outcome.code == Code.BAD_GOAL:
        raise InputError(f"{outcome.message}.")
    labels = outcome.answer.labels if outcome.answer else ("",) * len(places)
    wrong = sum(a not in ("", str(b)) for a, b in zip(labels, scenario.blocks, strict=True))
    return Tally(len(labels), wrong, labels.count(""), verdict.collisions, time_s)


def _keep_turning(robot: Robot, survey: Survey) -> Steps[None]:
    while True:
        yield from turn(robot, math.tau, SEARCH_TURN_SHARE)
