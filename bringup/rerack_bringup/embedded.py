"""Runs a mission on the embedded body: the tree, the skills and MuJoCo in lockstep."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing

from rerack_behaviors.control import MissionControl, Phase
from rerack_behaviors.mission import Mission
from rerack_behaviors.user_tree import Build, UserTree
from rerack_bringup.supervisor import MISSION_TIMEOUT_S
from rerack_core.body import Readings
from rerack_core.evidence import QValues
from rerack_core.mission import MissionReport, Spectators, Verdict, Watcher
from rerack_core.policy import Policy
from rerack_core.scenario import Scenario
from rerack_sim.embedded.body import EmbeddedBody
from rerack_skills.host import SkillHost
from rerack_skills.telemetry import Telemetry
from rerack_skills.vision import make_detector

LONGEST_PAUSE_S = 1800.0  # of robot time
CATCH_UP_S = 1.0


def run_embedded(
    scenario: Scenario,
    policy: Policy,
    *,
    seed: int = 0,
    reader: str = "builtin",
    faults: Sequence[str] = (),
    spectators: Spectators | None = None,
    on_verdict: Callable[[Verdict], None] | None = None,
    tree: str | Build | None = None,
) -> MissionReport:
    """The same seed gives the same run. Every skill, pause and user's tree has a deadline."""
    started_s = time.perf_counter()
    spectators = spectators or Spectators()
    own = UserTree.of(tree) if tree else None
    host = SkillHost(skills=own.skills) if own else SkillHost()
    with (
        closing(EmbeddedBody(scenario, make_detector(reader), seed, faults)) as body,
        closing(Mission(policy, host, clock=lambda: body.stage.time_s, tree=own)) as mission,
    ):
        readings, shown = body.sense(), None
        mission.setup()
        control = MissionControl(lambda: mission, spectators.on_progress or (lambda _: None))
        control.start()
        link = _Link(spectators.watcher, policy, control, host) if spectators.watcher else None
        pace = _Pace(spectators.speed) if spectators.speed else None
        while True:
            if control.phase is Phase.WAITING:
                control.go()
            control.tick()
            if own and control.latest.robot_time_s > MISSION_TIMEOUT_S:
                control.stop(f"the tree had not finished after {MISSION_TIMEOUT_S:g} s")
            if link:
                link.exchange(readings)
            progress, view = control.latest, readings.view
            if view and view is not shown:
                shown = view
                if spectators.on_scene:
                    spectators.on_scene(body.scene(), view, progress)
                if on_verdict:
                    on_verdict(body.verdict())
            if progress.finished:
                wall_time_s = time.perf_counter() - started_s
                struck = tuple(body.fault_injector.struck)
                return MissionReport(body.verdict(), progress, wall_time_s, struck)
            body.act(host.step(readings))
            readings = body.sense()
            if pace:
                pace.wait_for(readings.time_s)


class _Link:
    """Tells a watcher of each tick, and carries out its orders."""

    def __init__(
        self, watcher: Watcher, policy: Policy, control: MissionControl, host: SkillHost
    ) -> None:
        self._watcher, self._control, self._host = watcher, control, host
        self._telemetry = Telemetry()
        self._running_s = 0.0
        watcher.tell(QValues.of(policy))

    def exchange(self, readings: Readings) -> None:
        watcher, control = self._watcher, self._control
        watcher.tell(control.latest, readings.time_s)
        for order, answer in watcher.orders.take():
            answer.set_result(getattr(control, order)())
        if control.phase is not Phase.PAUSED:
            self._running_s = readings.time_s
        elif readings.time_s - self._running_s > LONGEST_PAUSE_S:
            control.stop(f"paused for over {LONGEST_PAUSE_S:g} s")
        watcher.tell(control.latest, readings.time_s)
        if self._host.robot:
            for event in self._telemetry.news(self._host.robot, readings):
                watcher.tell(event, event.stamp_s)


class _Pace:
    """Holds robot time to a multiple of wall time, and makes up for a short delay."""

    def __init__(self, speed: float) -> None:
        self._speed, self._zero_s = speed, time.monotonic()

    def wait_for(self, robot_time_s: float) -> None:
        early_s = self._zero_s + robot_time_s / self._speed - time.monotonic()
        self._zero_s += max(0.0, -early_s - CATCH_UP_S)
        time.sleep(max(0.0, early_s))
