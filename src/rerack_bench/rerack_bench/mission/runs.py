"""Runs one mission of the benchmark, and measures it against the truth."""

import functools
import math
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path

from rerack_bringup.learning import learn
from rerack_bringup.simulators import mission_runner
from rerack_core.learning.settings import Settings
from rerack_core.mission import MissionReport
from rerack_core.policy_files import load_policy
from rerack_core.robot_model import robot_model
from rerack_core.scenario import FULL_REACH_M, Scenario
from rerack_sim.layouts import LAYOUTS, ROBOTS, spots_of


@dataclass(frozen=True)
class Case:
    """One mission of the benchmark."""

    layout: str
    seed: int
    sim: str
    fault: str
    tree: str = ""  # FILE.py:FUNCTION
    policy: str = ""  # a file; otherwise one is learned for each world
    reader: str = "builtin"
    hardware: str = "ideal"

    @property
    def scenario(self) -> Scenario:
        """Its world."""
        return replace(LAYOUTS[self.layout](self.seed), hardware=ROBOTS[self.hardware](self.seed))


@dataclass(frozen=True)
class Run:
    """One mission's figures."""

    case: Case
    success: bool  # the referee's word
    tree_succeeded: bool
    reason: str
    stage: str  # the leaf that failed last, if the tree failed
    fault_struck: bool
    collisions: int
    recoveries: int
    placement_errors_m: list[float]
    robot_time_s: float
    lower_bound_s: float
    wall_time_s: float


def run_case(case: Case) -> Run:
    """Does just what `rerack run SCENARIO --seed N` does, so that command replays it."""
    scenario = case.scenario
    report = _mission(case, scenario)
    verdict, progress = report.verdict, report.progress
    errors_m = [
        min(
            math.dist((seen.x, seen.y), spot) for spot in spots_of(scenario, scenario.blocks[label])
        )
        for color, label in scenario.goal.items()
        if verdict.success and (seen := verdict.dumbbells[color])
    ]
    return Run(
        case,
        success=verdict.success,
        tree_succeeded=progress.succeeded,
        reason=report.reason,
        stage=progress.stage,
        fault_struck=bool(report.faults_struck),
        collisions=verdict.collisions,
        recoveries=progress.recoveries,
        placement_errors_m=errors_m,
        robot_time_s=progress.robot_time_s,
        lower_bound_s=driving_time_s(scenario),
        wall_time_s=report.wall_time_s,
    )


def driving_time_s(scenario: Scenario) -> float:
    """No robot of this speed and reach is quicker: straight lines, no turning, instant grasps."""
    spots = {
        color: [tuple(spot) for spot in spots_of(scenario, scenario.blocks[label])]
        for color, label in scenario.goal.items()
    }

    @functools.cache
    def shortest_m(start: tuple[float, ...], slack_m: float, left: frozenset[str]) -> float:
        tours = (
            max(0.0, math.dist(start, scenario.dumbbells[color][:2]) - slack_m - FULL_REACH_M)
            + max(0.0, math.dist(scenario.dumbbells[color][:2], spot) - 2 * FULL_REACH_M)
            + shortest_m(spot, FULL_REACH_M, left - {color})
            for color in left
            for spot in spots[color]
        )
        return min(tours, default=0.0)

    return (
        shortest_m(scenario.robot[:2], 0.0, frozenset(spots)) / robot_model().drive.wheel_speed_m_s
    )


def _mission(case: Case, scenario: Scenario) -> MissionReport:
    policy = (
        load_policy(Path(case.policy), scenario.task)
        if case.policy
        else learn(scenario, Settings(seed=case.seed)).policy
    )
    options = {"reader": case.reader, "tree": case.tree, "faults": [case.fault] * bool(case.fault)}
    with redirect_stdout(sys.stderr):  # a user's own tree may print
        return mission_runner(case.sim)(scenario, policy, seed=case.seed, **options)
