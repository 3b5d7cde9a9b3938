"""Sends a skill its goals one after another, in this process or through its ROS 2 action."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from rerack_bench.everything.feature import Call, Given, Work
from rerack_bringup.installation import require_ros
from rerack_bringup.isolation import private_graph
from rerack_core.skill import Code, Goal, SkillCall, SkillClient

if TYPE_CHECKING:
    from rerack_sim.embedded.body import EmbeddedBody
    from rerack_skills.host import SkillHost

Robots = Iterator[tuple["SkillHost", "EmbeddedBody"]]


@dataclass(frozen=True)
class SkillJob:
    """The goals to send, and the body that they move."""

    skills: SkillClient
    goals: Sequence[Goal]
    step: Callable[[], float]  # advances the body, and gives the seconds that it lived through


class _Robots:
    """Gives each goal the next robot."""

    def __init__(self, robots: Robots) -> None:
        self._robots, self.closing = robots, ExitStack()

    def start(self, goal: Goal) -> SkillCall:
        self.closing.close()
        self._host, self._body = next(self._robots)
        self.closing.callback(self._body.close)
        return self._host.start(goal)

    def step(self) -> float:
        before_s = self._body.stage.time_s
        self._body.act(self._host.step(self._body.sense()))
        return self._body.stage.time_s - before_s


def on_bodies(goals: Sequence[Goal], robots: Robots, stack: ExitStack) -> SkillJob:
    """A job in which each goal gets a robot of its own."""
    relay = _Robots(robots)
    stack.enter_context(relay.closing)
    return SkillJob(relay, goals, relay.step)


def both_ways(make: Callable[[Given, ExitStack], SkillJob]) -> dict[str, Call]:
    """The job in this process, and through its action."""
    return {"python": partial(_in_process, make), "ros": partial(_by_action, make)}


def _in_process(
    make: Callable[[Given, ExitStack], SkillJob], given: Given, stack: ExitStack
) -> Work:
    job = make(given, stack)
    return lambda: sum(_finish(job.skills.start(goal), job.step) for goal in job.goals)


def _by_action(
    make: Callable[[Given, ExitStack], SkillJob], given: Given, stack: ExitStack
) -> Work:
    require_ros()
    from rerack_ros.skill_loop import SkillLoop

    job = make(given, stack)
    stack.enter_context(private_graph())
    loop = stack.enter_context(closing(SkillLoop(job.skills, type(job.goals[0]))))
    step = partial(loop.step, job.step)
    return lambda: sum(_finish(loop.client.start(goal), step) for goal in job.goals)


def _finish(call: SkillCall, step: Callable[[], float]) -> float:
    """Every skill has a deadline, so this ends."""
    lived_s = 0.0
    while (outcome := call.poll()) is None:
        lived_s += step()
    if outcome.code in (Code.BAD_GOAL, Code.NO_SERVER, Code.INTERNAL):
        raise RuntimeError(outcome.message)
    return lived_s
