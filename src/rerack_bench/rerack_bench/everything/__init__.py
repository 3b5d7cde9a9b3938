"""`rerack bench`, or `rerack bench all`: times each feature through each of its interfaces."""

import argparse

from rerack_bench.everything.feature import INTERFACES, MODULE_OF
from rerack_core.commands import Commands, Result, add_command, add_seed
from rerack_gym.gesture.options import add_hand


def register(commands: Commands) -> None:
    """Add the command and its options."""
    summary = "Time every feature, small and large, beside its baseline. This is the default."
    parser = add_command(commands, "all", summary, run)
    for option, choices in (("--feature", MODULE_OF), ("--interface", INTERFACES)):
        parser.add_argument(
            option, choices=choices, action="append", help="may be repeated (default: all)"
        )
    add_seed(parser)
    add_hand(parser)


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from dataclasses import asdict

    from rerack_bench.everything.table import as_table
    from rerack_bench.everything.timing import time_feature

    timings = [
        time_feature(name, args.interface or INTERFACES, args.seed, args.hand)
        for name in args.feature or MODULE_OF
    ]
    all_ran = not any(timing.failed for timing in timings)
    return Result({"features": list(map(asdict, timings))}, as_table(timings), all_ran)
