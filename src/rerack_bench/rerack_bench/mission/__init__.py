"""`rerack bench mission`: whole missions in many seeded worlds, judged by the referee."""

import argparse
import hashlib
from pathlib import Path

from rerack_core.commands import (
    Commands,
    Result,
    add_command,
    add_reader,
    add_seed,
    add_tree,
    add_workers,
    whole_number,
)
from rerack_core.files import read_bytes

MOST_WORLDS = 100_000
LIMIT_BYTES = 500_000_000  # of a user's tree, policy or model


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "mission", "Run whole missions in many seeded worlds.", run)
    parser.add_argument(
        "--worlds",
        type=whole_number(1),
        default=20,
        metavar="N",
        help="how many, with seeds from --seed on (default: 20)",
    )
    add_seed(parser)
    parser.add_argument(
        "--layout",
        choices=("random", "awkward", "shuffled", "turned"),
        help="random worlds (the default), those with heavy and slippery loads, the course's 36 "
        "shuffles, or those turned and shifted",
    )
    parser.add_argument(
        "--faults", action="store_true", help="inject one recoverable fault in each"
    )
    parser.add_argument(
        "--hardware",
        choices=("ideal", "real", "harsh"),
        default="ideal",
        help="the ideal robot (the default), the real one with each lidar in turn, or one with "
        "each trait drawn from its whole range",
    )
    parser.add_argument("--sim", choices=("embedded", "gazebo"), default="embedded")
    add_tree(parser)
    parser.add_argument(
        "--policy",
        type=Path,
        metavar="FILE",
        help="a policy or Q table for the course's goal, which makes shuffled the default layout",
    )
    add_reader(parser)
    add_workers(parser, "one for each core, or for every four with Gazebo")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("bench"),
        metavar="FOLDER",
        help="for the report, the plot, failed worlds and the runs to resume from (default: bench)",
    )


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_bench.mission import report, runs, sweep
    from rerack_bench.sweeps.workers import Workers
    from rerack_core.errors import InputError
    from rerack_sim.faults import RECOVERABLE

    if args.worlds > MOST_WORLDS:
        raise InputError(f"--worlds: the limit is {MOST_WORLDS:,}. Ask for fewer.")
    args.layout = args.layout or ("shuffled" if args.policy else "random")
    if args.policy and args.layout not in ("shuffled", "turned"):
        raise InputError(
            "--policy: each random world has a task of its own. Use --layout shuffled or turned."
        )
    own = {"tree": args.tree or "", "policy": str(args.policy or ""), "reader": args.reader}
    own["hardware"] = args.hardware
    cases = [
        runs.Case(
            args.layout, seed, args.sim, RECOVERABLE[seed % len(RECOVERABLE)] * args.faults, **own
        )
        for seed in range(args.seed, args.seed + args.worlds)
    ]
    robot = f"-{args.hardware}" * (args.hardware != "ideal")
    name = f"{args.layout}{robot}{'-faults' * args.faults}-{args.sim}-{args.seed}+{args.worlds}"
    folder = args.output / f"{name}{_suffix_of(args)}"
    workers = Workers.of(args, cores_a_job=4 if args.sim == "gazebo" else 1)
    with sweep.finished_runs(cases, folder, workers) as finished:
        summary = report.write(finished, folder)
    return Result(summary, report.as_table(summary, folder))


def _suffix_of(args: argparse.Namespace) -> str:
    """Keeps the report of a user's own work, and its finished runs, apart from any other's."""
    names = [args.tree or "", str(args.policy or ""), args.reader]
    if names == ["", "", "builtin"]:
        return ""
    digest = hashlib.sha256(repr(names).encode())
    for path in (Path(name).expanduser() for name in (names[0].rpartition(":")[0], *names[1:])):
        digest.update(read_bytes(path, LIMIT_BYTES) if path.is_file() else b"")
    return f"-own-{digest.hexdigest()[:8]}"
