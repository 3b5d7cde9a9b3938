"""`rerack run`: carry out the mission in a simulator, and give the referee's verdict."""

import argparse
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_cli.commands import Commands, Result, add_command, add_reader, add_scenario, add_seed
from rerack_core.errors import InputError

if TYPE_CHECKING:
    from rerack_core.mission import MissionReport


def register(commands: Commands) -> None:
    parser = add_command(commands, "run", "Carry out the mission in a simulator.", run)
    add_scenario(parser)
    parser.add_argument(
        "--policy",
        type=Path,
        metavar="FILE",
        help="a policy or a Q table (default: learn one first)",
    )
    parser.add_argument(
        "--sim",
        choices=("embedded", "gazebo"),
        default="embedded",
        help="MuJoCo in this process, or Gazebo over ROS 2 (default: embedded)",
    )
    parser.add_argument("--gui", action="store_true", help="open Gazebo's window")
    parser.add_argument("--video", type=Path, metavar="FILE", help="save the run as an .mp4")
    parser.add_argument(
        "--fault",
        action="append",
        default=[],
        metavar="NAME",
        help="inject a fault, such as drop or wheel-slip; may be repeated",
    )
    add_reader(parser)
    add_seed(parser)


def run(args: argparse.Namespace) -> Result:
    from rerack_cli.learning import learn_policy
    from rerack_core.mission import Spectators
    from rerack_core.policy_files import load_policy
    from rerack_core.scenario import load_scenario
    from rerack_sim.faults import FAULTS
    from rerack_viewer.terminal import live_tree

    if args.gui and args.sim != "gazebo":
        raise InputError("--gui opens Gazebo's window. Add --sim gazebo, or use --video FILE.")
    if unknown := [name for name in args.fault if name not in FAULTS]:
        raise InputError(f"--fault: there is no {unknown[0]!r}. Use one of {', '.join(FAULTS)}.")
    scenario = load_scenario(args.scenario)
    policy = load_policy(args.policy, scenario.task) if args.policy else None
    with ExitStack() as stack:
        on_scene = None
        if args.video:
            from rerack_viewer.video import filming

            on_scene = stack.enter_context(filming(args.video))
        policy = policy or learn_policy(scenario, args.seed)
        spectators = Spectators(stack.enter_context(live_tree()), on_scene)
        options = {"seed": args.seed, "reader": args.reader, "spectators": spectators}
        if args.sim == "gazebo":
            from rerack_bringup.gazebo import run_gazebo

            report = run_gazebo(scenario, policy, faults=args.fault, gui=args.gui, **options)
        else:
            from rerack_bringup.embedded import run_embedded

            report = run_embedded(scenario, policy, faults=args.fault, **options)
    return _result(report, args.video)


def _result(report: "MissionReport", video: Path | None) -> Result:
    verdict, progress = report.verdict, report.progress
    data = {
        **asdict(verdict),
        "reason": report.reason,
        "robot_time_s": round(progress.robot_time_s, 3),
        "wall_time_s": round(report.wall_time_s, 3),
        "recoveries": progress.recoveries,
        "faults_struck": report.faults_struck,
    }
    lines = [
        *([f"Video: {video}"] if video else []),
        f"{progress.robot_time_s:.1f} s of robot time in {report.wall_time_s:.1f} s, with "
        f"{verdict.collisions} collisions and {progress.recoveries} recoveries.",
        f"Referee: {'SUCCESS' if verdict.success else 'FAILURE'}, {report.reason}.",
    ]
    return Result(data, "\n".join(lines), verdict.success)
