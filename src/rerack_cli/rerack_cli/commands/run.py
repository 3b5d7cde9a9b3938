"""`rerack run`: carry out the mission in a simulator, and give the referee's verdict."""

import argparse
import functools
import math
import sys
from contextlib import ExitStack, redirect_stdout
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_cli.viewing import add_viewing, address_of, recording_of, showing_episodes
from rerack_core.commands import (
    Commands,
    Result,
    add_command,
    add_reader,
    add_scenario,
    add_seed,
    add_tree,
)
from rerack_core.errors import InputError

if TYPE_CHECKING:
    from rerack_core.mission import MissionReport
    from rerack_core.policy import Policy
    from rerack_core.scenario import Scenario
    from rerack_viewer.live import Live
    from rerack_viewer.server import Server

SLOWEST = 0.1


def register(commands: Commands) -> None:
    """Add the command and its options."""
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
    parser.add_argument("--view", action="store_true", help="watch the mission on a web page")
    parser.add_argument(
        "--speed",
        type=float,
        metavar="X",
        help="the most robot seconds in a second (default: 1 with --view)",
    )
    add_tree(parser)
    add_reader(parser)
    add_seed(parser)
    add_viewing(parser)


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_core.policy_files import load_policy
    from rerack_core.scenario import load_scenario
    from rerack_viewer.live import watching

    _check(args)
    scenario, recording = load_scenario(args.scenario), recording_of(args)
    policy = load_policy(args.policy, scenario.task) if args.policy else None
    address = address_of(args) if args.view else None
    title = f"{args.scenario.name} · {args.sim}"
    with ExitStack() as stack:
        live = stack.enter_context(watching(title, address, recording, overwrite=args.overwrite))
        result = _result(_carry_out(args, scenario, policy, live), args)
        if recorder := live.recorder:
            recorder.close()
            text = f"{recorder.problem or f'Recording: {recording}'}\n{result.text}"
            result = replace(result, text=text, succeeded=result.succeeded and not recorder.problem)
        if live.server and live.server.open_pages:
            afterwards = functools.partial(_linger, live.server, stack.pop_all())
            result = replace(result, afterwards=afterwards)
    return result


def _check(args: argparse.Namespace) -> None:
    from rerack_sim.faults import FAULTS

    if args.gui and args.sim != "gazebo":
        raise InputError("--gui opens Gazebo's window. Add --sim gazebo, or use --video FILE.")
    if unknown := [name for name in args.fault if name not in FAULTS]:
        raise InputError(f"--fault: there is no {unknown[0]!r}. Use one of {', '.join(FAULTS)}.")
    if not args.view and (args.host or args.port is not None):
        raise InputError("--host and --port are for the page. Add --view.")
    if args.speed is not None and not SLOWEST <= args.speed < math.inf:
        raise InputError(f"--speed: give a number of {SLOWEST:g} or more. Real time is 1.")


def _carry_out(
    args: argparse.Namespace, scenario: "Scenario", policy: "Policy | None", live: "Live"
) -> "MissionReport":
    from rerack_behaviors.mission import outline
    from rerack_bringup.simulators import mission_runner
    from rerack_cli.learning import learn_policy
    from rerack_core.mission import Spectators
    from rerack_viewer.terminal import live_tree

    watcher = live.session if live.session.sinks else None
    speed = args.speed or (1.0 if args.view else None)
    with ExitStack() as stack:
        on_scene = None
        if args.video:
            from rerack_viewer.video import filming

            on_scene = stack.enter_context(filming(args.video))
        if args.json:  # a user's own tree may print
            stack.enter_context(redirect_stdout(sys.stderr))
        if watcher and not args.tree:  # which may depend on the policy
            watcher.tell(outline())
        if live.server:
            _invite(live.server, browser=not args.no_browser)
        on_episode = showing_episodes(watcher, speed) if watcher else None
        policy = policy or learn_policy(scenario, args.seed, on_episode)
        spectators = Spectators(stack.enter_context(live_tree()), on_scene, watcher, speed)
        options = {
            "seed": args.seed,
            "reader": args.reader,
            "faults": args.fault,
            "tree": args.tree,
        }
        options |= {"gui": True} if args.gui else {}
        report = mission_runner(args.sim)(scenario, policy, spectators=spectators, **options)
    if watcher:  # the tree cannot say that it is over if its graph has died
        watcher.tell(report.verdict)
        watcher.tell(replace(report.progress, phase="over"))
        watcher.warn("")
    return report


def _invite(server: "Server", *, browser: bool) -> None:
    from rerack_bringup.learning import say
    from rerack_viewer.browser import open_page, wait_until_open

    say(f"The viewer is at {server.url}")
    if browser and open_page(server.url):
        wait_until_open(server)


def _linger(server: "Server", serving: ExitStack) -> None:
    from rerack_bringup.learning import say
    from rerack_viewer.browser import wait_until_closed

    with serving:
        say("The page stays up until you close it, or press Ctrl-C.")
        wait_until_closed(server)


def _result(report: "MissionReport", args: argparse.Namespace) -> Result:
    verdict, progress = report.verdict, report.progress
    data = {
        **asdict(verdict),
        "reason": report.reason,
        "tree_success": progress.succeeded,
        "robot_time_s": round(progress.robot_time_s, 3),
        "wall_time_s": round(report.wall_time_s, 3),
        "recoveries": progress.recoveries,
        "faults_struck": report.faults_struck,
    }
    lines = [
        *([f"Video: {args.video}"] if args.video else []),
        f"{progress.robot_time_s:.1f} s of robot time in {report.wall_time_s:.1f} s, with "
        f"{verdict.collisions} collisions and {progress.recoveries} recoveries.",
        *([f"Tree: {'SUCCESS' if progress.succeeded else 'FAILURE'}."] if args.tree else []),
        f"Referee: {'SUCCESS' if verdict.success else 'FAILURE'}, {report.reason}.",
    ]
    has_own_failure = args.tree and not progress.succeeded
    return Result(data, "\n".join(lines), verdict.success and not has_own_failure)
