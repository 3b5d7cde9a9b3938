"""Learns with a phantom robot, whose every move succeeds at once, in process or over ROS 2."""

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rerack_bringup.phantom import learn_over_ros
from rerack_core.learning.learner import Learner, StalledError, Trial
from rerack_core.learning.methods import episodes, make_learner
from rerack_core.learning.settings import Settings
from rerack_core.policy import Policy
from rerack_core.scenario import Scenario
from rerack_core.task import Move
from rerack_sim.rewards import RewardReferee

EPISODES_SHOWN = 6
PROGRESS_EVERY_S = 2.0

OnEpisode = Callable[[Learner, Trial, float], None]  # with its last trial and its reward


@dataclass(frozen=True)
class Lesson:
    """A finished run of a learner."""

    learner: Learner
    policy: Policy
    earns_reward: bool  # the referee's word
    wall_time_s: float
    stall: str = ""  # why no more trials could be made

    @property
    def succeeded(self) -> bool:
        """Whether learning settled on a plan that earns the reward."""
        return self.earns_reward and self.learner.converged

    def summary(self) -> str:
        """One sentence on how it ended."""
        learner = self.learner
        effort = f"{learner.moves_tried:,} moves"
        if self.stall:
            return f"Stopped after {effort}, as {self.stall}."
        if not learner.converged:
            return f"Stopped at the limit of {effort} before learning had settled."
        if not self.earns_reward:
            return f"Stopped after {effort} without a plan that earns the reward."
        sure = ""
        if learner.rules.noise and learner.confidence is not None:
            sure = f", {min(learner.confidence, 0.9999):.2%} sure"
        return f"Learned in {effort}{sure}: {in_words(self.policy.plan())}."

    def remedy(self) -> str:
        """For a run that did not succeed."""
        learner = self.learner
        if self.stall:
            return "Mend that, and run the command again."
        if learner.settings.method == "replay":
            return "Raise --confidence." if learner.converged else "Raise --max-moves."
        if learner.converged:
            return "Raise --patience, or use the default method."
        return "Raise --max-moves or --tolerance, or use the default method."


def learn(
    scenario: Scenario,
    settings: Settings,
    narrate: bool = False,
    on_episode: OnEpisode | None = None,
) -> Lesson:
    """With `narrate`, the first episodes and then the progress go to stderr."""
    started_s = reported_s = time.perf_counter()
    referee = RewardReferee(scenario, settings.seed)
    learner = make_learner(scenario.task, scenario.reward, settings)
    if narrate:
        say(f"Learning from reward where each dumbbell belongs: {scenario.task}.")
    for count, (trial, reward) in enumerate(episodes(learner, referee.reward), start=1):
        if on_episode:
            on_episode(learner, trial, reward)
        if not narrate:
            continue
        if count <= EPISODES_SHOWN or learner.finished:
            _say_episode(count, trial, reward)
        elif time.perf_counter() - reported_s > PROGRESS_EVERY_S:
            reported_s = time.perf_counter()
            say(f"  {count:,} episodes so far")
    return _lesson(learner, scenario, started_s)


def learn_by_ros(scenario: Scenario, settings: Settings) -> Lesson:
    """The time includes starting and ending the graph. Raises MissingPartError."""
    started_s = reported_s = time.perf_counter()
    learner = make_learner(scenario.task, scenario.reward, settings)

    def report() -> None:
        nonlocal reported_s
        if time.perf_counter() - reported_s > PROGRESS_EVERY_S:
            reported_s = time.perf_counter()
            say(f"  {len(learner.episode_rewards):,} episodes so far")

    return conclude(learner, scenario, lambda: learn_over_ros(learner, scenario, report), started_s)


def conclude(
    learner: Learner, scenario: Scenario, make_trials: Callable[[], None], started_s: float
) -> Lesson:
    """Make the trials, which may stall, and have the referee judge what was learned."""
    try:
        make_trials()
    except StalledError as error:
        return _lesson(learner, scenario, started_s, str(error))
    return _lesson(learner, scenario, started_s)


def say(line: str) -> None:
    """Print on stderr, which leaves stdout to the result."""
    print(line, file=sys.stderr)


def in_words(moves: Iterable[Move]) -> str:
    """Such as 'red to block 3, green to block 1'."""
    return ", ".join(map(str, moves))


def _lesson(learner: Learner, scenario: Scenario, started_s: float, stall: str = "") -> Lesson:
    policy = learner.policy()
    earns_reward = RewardReferee(scenario).approves(policy)
    return Lesson(learner, policy, earns_reward, time.perf_counter() - started_s, stall)


def _say_episode(count: int, trial: Trial, reward: float) -> None:
    moves = in_words(Move(*item) for item in trial.outcome.items())
    say(f"  episode {count:,}: {moves} -> reward {reward:.0f}")
