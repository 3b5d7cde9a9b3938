"""`rerack bench view`: times the page in headless Chromium, live and on recordings."""

import argparse
from typing import Any

from rerack_core.commands import Commands, Result, add_command, add_seed, whole_number

PARTS = ("live", "ros", "recording")


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "view", "Time the web viewer and its recordings", bench_view)
    add_seed(parser)
    parser.add_argument(
        "--part",
        choices=PARTS,
        action="append",
        help="may be repeated (default: all; ros needs rclpy)",
    )
    parser.add_argument(
        "--seconds",
        type=whole_number(5),
        default=30,
        metavar="N",
        help="of each real-time mission (default: %(default)s)",
    )


def bench_view(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_bench.view import graph, live, replay
    from rerack_bringup.installation import require_ros
    from rerack_bringup.learning import learn, say
    from rerack_core.learning.settings import Settings
    from rerack_core.scenario import load_scenario
    from rerack_viewer.chromium import headless_chromium

    parts, scenario = args.part or PARTS, load_scenario()
    if "ros" in parts:
        require_ros()
    policy = learn(scenario, Settings(seed=args.seed)).policy
    figures: dict[str, Any] = {}
    with headless_chromium() as browser:
        for part in parts:
            say(f"Measuring: {part}")
            if part == "live":
                figures |= live.measure(browser, scenario, policy, args.seed, args.seconds)
            elif part == "ros":
                figures |= graph.measure(browser, policy)
            else:
                figures |= replay.measure(browser, scenario, policy, args.seed)
    return Result(figures, "\n".join(f"{name:32}{value:.4g}" for name, value in figures.items()))
