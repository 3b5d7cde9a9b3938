"""Runs a mission on the embedded body: the tree, the skills and MuJoCo in lockstep."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing

from rerack_behaviors.mission import Mission
from rerack_core.body import Readings
from rerack_core.mission import MissionReport, Spectators, Verdict
from rerack_core.policy import Policy
from rerack_core.scenario import Scenario
from rerack_gym.skills import ROBOT_SKILLS
from rerack_sim.embedded.body import EmbeddedBody
from rerack_skills.host import SkillHost
from rerack_skills.vision import make_detector


def run_embedded(
    scenario: Scenario,
    policy: Policy,
    *,
    seed: int = 0,
    reader: str = "builtin",
    faults: Sequence[str] = (),
    spectators: Spectators | None = None,
    on_verdict: Callable[[Verdict], None] | None = None,
) -> MissionReport:
    """The same seed gives the same run. Every skill has a deadline, so this ends."""
    started_s = time.perf_counter()
    spectators = spectators or Spectators()
    host = SkillHost(skills=ROBOT_SKILLS)
    with (
        closing(EmbeddedBody(scenario, make_detector(reader), seed, faults)) as body,
        closing(Mission(policy, host, clock=lambda: readings.time_s)) as mission,
    ):
        readings: Readings = body.sense()
        while True:
            progress = mission.tick()
            if spectators.on_progress:
                spectators.on_progress(progress)
            view = readings.view
            if spectators.on_scene and view and view.stamp_s == readings.time_s:
                spectators.on_scene(body.scene(), view, progress)
            if on_verdict and view and view.stamp_s == readings.time_s:
                on_verdict(body.verdict())
            if progress.finished:
                wall_time_s = time.perf_counter() - started_s
                return MissionReport(
                    body.verdict(), progress, wall_time_s, (*body.saboteur.struck,)
                )
            body.act(host.step(readings))
            readings = body.sense()
