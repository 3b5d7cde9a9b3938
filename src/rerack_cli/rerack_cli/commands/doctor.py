"""`rerack doctor`: says what this machine can run, and checks the robot that is running."""

import argparse
from dataclasses import asdict

from rerack_core.commands import Commands, Result, add_command, whole_number


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "doctor", "Check this machine and the running robot", doctor)
    parser.add_argument(
        "--robot",
        choices=("sim", "hardware"),
        help="fail unless this kind is running and healthy (default: check whichever runs)",
    )
    parser.add_argument(
        "--wait",
        type=whole_number(1),
        default=5,
        metavar="S",
        help="the most seconds to listen for (default: 5)",
    )
    add_graph_options(parser)


def add_graph_options(parser: argparse.ArgumentParser) -> None:
    """The options of a command that reads a running robot's sensors."""
    parser.add_argument("--compressed", action="store_true", help="use the compressed frames")
    add_where(parser)


def add_where(parser: argparse.ArgumentParser) -> None:
    """The options that say where a running graph is."""
    parser.add_argument("--network", action="store_true", help="look beyond this computer")
    parser.add_argument(
        "--namespace", default="", metavar="NAME", help="the one it was launched in"
    )


def doctor(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_bringup.doctor import check_machine, check_robot
    from rerack_ros.doctor import is_healthy, report
    from rerack_ros.doctor.versions import check_numpy

    findings = [check_numpy(), *check_machine()]
    if is_healthy(findings):
        findings += check_robot(
            args.robot,
            compressed=args.compressed,
            network=args.network,
            wait_s=args.wait,
            namespace=args.namespace,
        )
    healthy = is_healthy(findings)
    return Result({"ok": healthy, "checks": list(map(asdict, findings))}, report(findings), healthy)
