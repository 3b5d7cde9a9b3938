"""Learns on a simulated robot, and carries on from the progress that an earlier run saved."""

import time
from pathlib import Path

from rerack_bringup.learning import Lesson, conclude, say
from rerack_bringup.practice import Practice
from rerack_bringup.simulators import mission_runner
from rerack_core.errors import InputError
from rerack_core.learning.learner import Learner
from rerack_core.learning.methods import make_learner
from rerack_core.learning.progress import REMEDY, load_progress, save_progress
from rerack_core.learning.settings import Settings
from rerack_core.scenario import Scenario
from rerack_sim.rewards import RewardReferee


def learn_on_robot(scenario: Scenario, settings: Settings, sim: str, progress_file: Path) -> Lesson:
    """`sim` is embedded or gazebo. Each move goes to stderr. Raises InputError."""
    started_s = time.perf_counter()
    run_mission = mission_runner(sim)  # before any file is written
    learner = make_learner(scenario.task, scenario.reward, settings)
    if progress_file.exists():
        _resume(learner, scenario, progress_file)
        say(f"Carrying on from {progress_file}, after move {learner.moves_tried:,}.")
    else:
        save_progress(learner, progress_file)  # so that a bad path costs no robot move
        say(f"Learning on the robot: {scenario.task}. Each move is saved in {progress_file}.")
    practice = Practice(learner, scenario, run_mission, progress_file, say)
    return conclude(learner, scenario, practice.run, started_s)


def _resume(learner: Learner, scenario: Scenario, path: Path) -> None:
    """Only the history is taken, so limits such as --max-moves can be raised."""
    saved = load_progress(path, scenario.task, scenario.reward)
    method, seed = saved.settings.method, saved.settings.seed
    if (method, seed) != (learner.settings.method, learner.settings.seed):
        raise InputError(
            f"{path} (settings): to carry on, add --method {method} --seed {seed}. {REMEDY}"
        )
    history = list(zip(saved.actions, saved.rewards, strict=True))
    if not RewardReferee(scenario, seed).would_pay(history):
        raise InputError(f"{path} (rewards): earned under another goal than this one. {REMEDY}")
    learner.relive(history)
