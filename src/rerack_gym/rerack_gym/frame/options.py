"""The options that `rerack train TASK` and `rerack eval TASK` share among the learned tasks."""

import argparse
import hashlib
import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rerack_core.commands import add_policy, add_seed, whole_number

if TYPE_CHECKING:
    from rerack_core.body import Image
    from rerack_core.trained_policy import TaskId
    from rerack_gym.frame.run import TrainingRun


def add_training_options(parser: argparse.ArgumentParser) -> None:
    """Those of every task's `rerack train`."""
    add_seed(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="POLICY",
        help="the file to write (default: policy.npz in the run's folder)",
    )
    parser.add_argument(
        "--run-dir",
        type=Path,
        metavar="FOLDER",
        help="for the checkpoint, plot and log (default: one in runs/ for these settings)",
    )
    parser.add_argument("--restart", action="store_true", help="do not resume from a checkpoint")
    add_video(parser)


def add_evaluation_options(parser: argparse.ArgumentParser, episodes: int) -> None:
    """Those of every task's `rerack eval`."""
    add_seed(parser)
    add_policy(parser)
    parser.add_argument(
        "--episodes",
        type=whole_number(1),
        default=episodes,
        metavar="N",
        help="how many to score (default: %(default)s)",
    )
    add_video(parser)


def add_video(parser: argparse.ArgumentParser) -> None:
    """The option --video."""
    parser.add_argument("--video", type=Path, metavar="FILE", help="film the policy, as an .mp4")


def open_run(
    args: argparse.Namespace,
    task: "TaskId",
    settings: dict[str, Any],
    total: int,
    unit: str = "steps",
) -> "AbstractContextManager[TrainingRun]":
    """Import the learner inside the block, where a missing torch has been reported already."""
    from rerack_core.trained_policy import Recipe
    from rerack_gym.frame.run import identity, training_run

    recipe = Recipe(task, settings, args.seed, args.command_line)
    digest = hashlib.sha256(json.dumps([identity(recipe), total], sort_keys=True).encode())
    folder = args.run_dir or Path("runs", f"{task.name}-seed{args.seed}-{digest.hexdigest()[:8]}")
    return training_run(folder, recipe, total, unit, args.output, args.restart)


def open_video(
    args: argparse.Namespace, rate_hz: int
) -> "AbstractContextManager[Callable[[Image], None] | None]":
    """Yields a callback for each picture, or None without --video. Enter it before long work."""
    if not args.video:
        return nullcontext()
    from rerack_core.video_file import writing_video

    return writing_video(args.video, rate_hz)
