"""`rerack bench mission`: whole missions in many seeded worlds, judged by the referee."""

import argparse
from pathlib import Path

from rerack_cli.commands import Commands, Result, add_command, add_seed, add_workers, whole_number

MOST_WORLDS = 100_000


def register(commands: Commands) -> None:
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
        default="random",
        help="random worlds (the default), those with heavy and slippery loads, the course's 36 "
        "shuffles, or those turned and shifted",
    )
    parser.add_argument(
        "--faults", action="store_true", help="inject one recoverable fault in each"
    )
    parser.add_argument("--sim", choices=("embedded", "gazebo"), default="embedded")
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
    from rerack_cli.benchmarks.mission import report, runs, sweep
    from rerack_cli.sweeps.workers import Workers
    from rerack_core.errors import InputError
    from rerack_sim.faults import RECOVERABLE

    if args.worlds > MOST_WORLDS:
        raise InputError(f"--worlds: the limit is {MOST_WORLDS:,}. Ask for fewer.")
    cases = [
        runs.Case(args.layout, seed, args.sim, RECOVERABLE[seed % len(RECOVERABLE)] * args.faults)
        for seed in range(args.seed, args.seed + args.worlds)
    ]
    name = f"{args.layout}{'-faults' * args.faults}-{args.sim}-{args.seed}+{args.worlds}"
    folder = args.output / name
    workers = Workers.of(args, cores_a_job=4 if args.sim == "gazebo" else 1)
    with sweep.finished_runs(cases, folder, workers) as finished:
        summary = report.write(finished, folder)
    return Result(summary, report.as_table(summary, folder))
