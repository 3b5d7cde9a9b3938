"""What `rerack gesture`, `train gesture` and `eval gesture` share."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_gym.frame.options import open_video

if TYPE_CHECKING:
    from rerack_skills.gesture.controller import Controller


def add_hand(parser: argparse.ArgumentParser) -> None:
    """The option --hand."""
    parser.add_argument(
        "--hand",
        type=Path,
        metavar="FOLDER",
        help="Menagerie's shadow_hand folder (default: from the mujoco-menagerie package)",
    )


def add_data(parser: argparse.ArgumentParser, purpose: str) -> None:
    """The option --data."""
    parser.add_argument("--data", type=Path, metavar="CSV", help=f"a gesture file {purpose}")


def add_controller(parser: argparse.ArgumentParser) -> None:
    """The option --controller."""
    parser.add_argument(
        "--controller", metavar="FILE.py:NAME", help="a controller of your own, or MODULE:NAME"
    )


@contextmanager
def filming_every_sign(args: argparse.Namespace) -> "Iterator[Callable[[Controller], None]]":
    """Yield what films a controller, which is nothing without --video. A bad path fails at once."""
    if not args.video:
        yield lambda _: None
        return
    from rerack_gym.gesture.camera import RATE_HZ, film
    from rerack_gym.gesture.hand import Hand
    from rerack_skills.gesture.playing import STEPS, play

    hand = Hand(args.hand)
    with open_video(args, RATE_HZ) as add_picture:
        assert add_picture
        yield lambda chosen: film(hand, play(hand, chosen, chosen.signs, STEPS), add_picture)
