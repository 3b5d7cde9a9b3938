"""`rerack bench inspect`: Inspect against turning on the spot, where digits are hard to read."""

import argparse
import sys
from dataclasses import asdict

from rerack_core.commands import (
    Commands,
    Result,
    add_command,
    add_policy,
    add_reader,
    add_seed,
    whole_number,
)


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "inspect", "Read small, dim or partly hidden digits.", run)
    parser.add_argument(
        "--worlds",
        type=whole_number(1),
        default=10,
        metavar="N",
        help="how many, with seeds from --seed on (default: %(default)s)",
    )
    parser.add_argument(
        "--budget",
        type=whole_number(1),
        default=60,
        metavar="SECONDS",
        help="of the robot's time, in each world (default: %(default)s)",
    )
    add_seed(parser)
    add_policy(parser)
    add_reader(parser)


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_bench.inspect.trials import Tally, compare
    from rerack_skills.vision import make_detector

    detector, inspecting, turning = make_detector(args.reader), Tally(), Tally()
    for done, seed in enumerate(range(args.seed, args.seed + args.worlds), 1):
        ours, theirs = compare(seed, args.budget, detector, args.policy)
        inspecting, turning = inspecting + ours, turning + theirs
        print(f"[{done}/{args.worlds}] seed {seed}: {ours}; turning: {theirs}", file=sys.stderr)
    return Result(
        {"worlds": args.worlds, "inspect": asdict(inspecting), "turning": asdict(turning)},
        f"Inspect: {inspecting}\nTurning: {turning}",
    )
