"""`rerack bench learn`: the default method beside the classic one, and at the largest sizes."""

import argparse

from rerack_core.commands import Commands, Result, add_command, add_seed, whole_number


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "learn", "Compare the learners' moves, time and errors.", run)
    parser.add_argument(
        "--seeds",
        type=whole_number(1),
        default=1000,
        metavar="N",
        help="how many seeds, from --seed on, for each 3 x 3 goal (default: 1000)",
    )
    add_seed(parser)
    parser.add_argument("--small", action="store_true", help="leave out the largest sizes")
    parser.add_argument("--ros", action="store_true", help="add 3 x 3 over ROS 2")


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_bench.learn import measure

    # First, as it fails at once on a machine without ROS.
    over_ros = [measure.ros_row(args.seed)] if args.ros else []
    rows = [*measure.course_rows(range(args.seed, args.seed + args.seeds)), *over_ros]
    if not args.small:
        rows += measure.large_rows(args.seed)
    lines = [
        f"{'':38}{'runs':>6}{'mean moves':>13}{'most':>11}{'median ms':>11}{'wrong stops':>13}"
    ]
    lines += [
        f"{row.name:38}{row.runs:6}{row.mean_moves:13,.1f}{row.most_moves:11,}"
        f"{row.median_time_ms:11,.2f}{row.wrong_stops:13.2%}"
        for row in rows
    ]
    memory_mb = measure.peak_memory_mb()
    data = {"rows": [row._asdict() for row in rows], "peak_memory_mb": memory_mb}
    return Result(data, "\n".join([*lines, f"Peak memory: {memory_mb:.0f} MB"]))
