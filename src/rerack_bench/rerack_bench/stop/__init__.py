"""`rerack bench stop`: how soon Ctrl-C stops a launched robot. It needs Humble."""

import argparse

from rerack_core.commands import Commands, Result, add_command, whole_number


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "stop", "Time Ctrl-C on sim.launch.py, in mid-drive.", run)
    parser.add_argument(
        "--rounds", type=whole_number(1), default=5, metavar="N", help="(default: %(default)s)"
    )


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_bench.stop.rounds import time_a_stop

    # From the first turn into Nav2's first drive.
    rounds = [time_a_stop(after_commands=5 + 15 * k) for k in range(args.rounds)]
    stopped_s, gone_s = map(max, zip(*rounds, strict=True))
    return Result(
        {"stopped_s": stopped_s, "gone_s": gone_s, "rounds": [r._asdict() for r in rounds]},
        f"In {args.rounds} rounds, the stop was on /cmd_vel within {stopped_s:.2f} s, and the "
        f"launch had ended within {gone_s:.1f} s.",
    )
