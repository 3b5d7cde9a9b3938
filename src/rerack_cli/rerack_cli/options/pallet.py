"""What `rerack pack`, `rerack train pallet` and `rerack eval pallet` share."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from rerack_cli.commands import whole_number

if TYPE_CHECKING:
    from rerack_core.body import Image
    from rerack_gym.pallet.packing import Packing

Thing = TypeVar("Thing")
VIDEO_RATE_HZ = 4
PROGRESS_EVERY_S = 5.0


def add_setting(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--setting",
        choices=("1", "2", "3", "original", "real"),
        default="2",
        help="a PCT benchmark, the original's pallet, or made-up orders of cartons (default: 2)",
    )


def add_buffer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--buffer",
        type=whole_number(0),
        default=1,
        metavar="N",
        help="choose among the next N boxes (default: 1, no choice)",
    )


def add_planning(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lookahead",
        type=whole_number(0),
        default=1,
        metavar="N",
        help="see the next N boxes, those to choose among included (default: only those)",
    )
    add_buffer(parser)
    parser.add_argument(
        "--effort",
        type=whole_number(0),
        default=10,
        metavar="N",
        help="a count of work that takes under N ms a box on one core; 0 for no search "
        "(default: %(default)s)",
    )
    parser.add_argument(
        "--method",
        choices=("learned", "sac", "dbl", "hm"),
        default="learned",
        help="or a baseline: soft actor-critic, deepest-bottom-left, height-map minimisation",
    )


def with_progress(things: Sequence[Thing], what: str) -> Iterator[Thing]:
    due_s = time.monotonic() + PROGRESS_EVERY_S
    for done, thing in enumerate(things):
        if time.monotonic() > due_s:
            due_s = time.monotonic() + PROGRESS_EVERY_S
            print(f"  {done:,} of {len(things):,} {what}", file=sys.stderr)
        yield thing


def film(packing: "Packing", add_picture: "Callable[[Image], None]") -> None:
    import numpy as np

    from rerack_gym.pallet.picture import draw_pallet

    for count in range(len(packing.packed) + 1):
        picture = draw_pallet(packing.pallet, packing.packed[:count], f"{count} boxes")
        for _ in range(VIDEO_RATE_HZ if count == len(packing.packed) else 1):
            add_picture(np.asarray(picture))
