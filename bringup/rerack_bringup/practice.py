"""Learning on a simulated robot: each episode is a mission in a freshly shuffled world."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from rerack_core.geometry import Pose
from rerack_core.learning.learner import Learner, StalledError, Trial
from rerack_core.learning.lookahead import moves_ahead, policy_for
from rerack_core.learning.progress import save_progress
from rerack_core.mission import MissionReport, Verdict
from rerack_core.scenario import Scenario
from rerack_core.task import Placed
from rerack_sim.layouts import shuffled, spots_of
from rerack_sim.rewards import RewardReferee

FAILURES_IN_A_ROW = 3


class _FinishedError(Exception):
    """Ends a mission whose remaining moves the learner no longer wants."""


@dataclass(frozen=True)
class Practice:
    """A move counts, and is saved, only when the referee has seen its dumbbell placed."""

    learner: Learner
    scenario: Scenario
    run_mission: Callable[..., MissionReport]  # run_embedded or run_gazebo
    progress_file: Path
    say: Callable[[str], None]

    def run(self) -> None:
        """Learn to the end. Raises StalledError if the robot keeps failing."""
        failures = 0
        while trial := self.learner.propose():
            failure = ""
            with suppress(_FinishedError):
                failure = self._run_episode(trial)
            failures = failures + 1 if failure else 0
            if failure:
                self.learner.restart_episode()
                save_progress(self.learner, self.progress_file)
                self.say(f"  the episode is void: {failure}")
            if failures == FAILURES_IN_A_ROW:
                raise StalledError(f"the robot failed {failures} episodes in a row: {failure}")

    def _run_episode(self, trial: Trial) -> str:
        """From `trial` on. Gives the reason if the robot did not do as it was asked."""
        moves = moves_ahead(self.learner, trial.placed)
        # From the episode's first trial, so that a resumed episode finds the same world.
        seed = self.learner.settings.seed * 2**32 + trial.number - len(trial.placed)
        # This world's goal is what the learner asked for, so its referee says what was carried out.
        aim = {**trial.placed, **dict(moves)}
        world = _restored(shuffled(replace(self.scenario, goal=aim), seed), trial.placed)
        report = self.run_mission(world, policy_for(moves), seed=seed, on_verdict=self._watch)
        if not report.verdict.success:
            return report.reason
        self._watch(report.verdict)
        if last := self.learner.propose():
            self._pay(last)
        return ""

    def _watch(self, verdict: Verdict) -> None:
        # The last move, which alone is paid, waits until the robot has backed away.
        while (
            (trial := self.learner.propose())
            and len(trial.outcome) < len(self.learner.task.colors)
            and all(verdict.dumbbells[color].placed for color in trial.outcome)
        ):
            self._pay(trial)
        if self.learner.finished:
            raise _FinishedError

    def _pay(self, trial: Trial) -> None:
        referee = RewardReferee(self.scenario, self.learner.settings.seed)
        reward = referee.reward(trial.outcome, trial.number)
        self.learner.tell(trial.number, reward)
        save_progress(self.learner, self.progress_file)
        self.say(f"  move {self.learner.moves_tried:,}: {trial.move} -> reward {reward:.0f}")


def _restored(world: Scenario, placed: Placed) -> Scenario:
    """With the moves that were made before an interruption."""
    standing = {
        color: Pose(*spots_of(world, world.blocks[label])[0].tolist())
        for color, label in placed.items()
    }
    return replace(world, dumbbells=world.dumbbells | standing)
