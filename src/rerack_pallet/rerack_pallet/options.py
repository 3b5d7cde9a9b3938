"""The options that choose a planner, for `rerack pack` and for training and scoring one."""

import argparse

from rerack_core.commands import whole_number


def add_buffer(parser: argparse.ArgumentParser) -> None:
    """The option --buffer."""
    parser.add_argument(
        "--buffer",
        type=whole_number(0),
        default=1,
        metavar="N",
        help="choose among the next N boxes (default: 1, no choice)",
    )


def add_planning(parser: argparse.ArgumentParser) -> None:
    """The options that say what the planner sees, and how hard it tries."""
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
