"""What `rerack run` and `rerack view` share about the page and the recording."""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_core.commands import whole_number
from rerack_core.errors import InputError
from rerack_viewer.address import Address

if TYPE_CHECKING:
    from rerack_core.learning.learner import Learner, Trial
    from rerack_core.mission import Watcher

EVERY_EPISODE_UNTIL = 8  # and after that, each that doubles the count


def add_viewing(parser: argparse.ArgumentParser) -> None:
    """The options for the page and the recording."""
    default, group = Address(), parser.add_argument_group("page and recording")
    group.add_argument(
        "--port",
        type=whole_number(0),
        metavar="N",
        help=f"0 for any (default: {default.port}, or any if that is taken)",
    )
    group.add_argument(
        "--host",
        metavar="ADDRESS",
        help=f"listen here, with a token unless it is loopback (default: {default.host})",
    )
    group.add_argument("--no-browser", action="store_true", help="only print the page's address")
    group.add_argument("--record", type=Path, metavar="FILE", help="record the mission as .mcap")
    group.add_argument("--overwrite", action="store_true", help="let --record replace a file")


def address_of(args: argparse.Namespace) -> Address:
    """From --host and --port."""
    default = Address()
    return Address(args.host or default.host, default.port if args.port is None else args.port)


def recording_of(args: argparse.Namespace) -> Path | None:
    """The file that --record names, if any. Raises InputError."""
    if args.overwrite and not args.record:
        raise InputError("--overwrite is for a recording. Add --record FILE.")
    return args.record


def showing_episodes(
    watcher: "Watcher", speed: float | None
) -> Callable[["Learner", "Trial", float], None]:
    """Gives a callback for the end of each episode. With `speed`, it waits for the spectator."""
    from rerack_core.evidence import QValues
    from rerack_core.task import Move
    from rerack_viewer.steps import EPISODE_S

    def show(learner: "Learner", trial: "Trial", reward: float) -> None:
        count = len(learner.episode_rewards)
        if count <= EVERY_EPISODE_UNTIL or count.bit_count() == 1 or learner.finished:
            episode = tuple(Move(*item) for item in trial.outcome.items())
            table = replace(QValues.of(learner.policy()), episode=episode, reward=reward)
            watcher.tell(replace(table, moves_tried=learner.moves_tried))
            time.sleep(EPISODE_S / speed if speed else 0)

    return show
