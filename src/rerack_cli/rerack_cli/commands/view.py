"""`rerack view`: the page, for a recording or for the running ROS 2 graph."""

import argparse
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_cli.commands.doctor import add_where
from rerack_cli.viewing import add_viewing, address_of, recording_of
from rerack_core.commands import Commands, Result, add_command
from rerack_core.errors import InputError, MissingPartError

if TYPE_CHECKING:
    from rerack_viewer.server import Server

Serving = tuple["Server", Callable[[], object]]  # and what waits for the next thing to do


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "view", "Replay a recording, or watch the ROS 2 graph.", run)
    parser.add_argument(
        "recording",
        nargs="?",
        type=Path,
        metavar="RECORDING",
        help="a file from --record (default: watch the graph)",
    )
    add_where(parser)
    add_viewing(parser)


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_viewer.browser import open_page

    with ExitStack() as stack:
        server, wait = (_replay if args.recording else _watch_graph)(args, stack)
        serving = stack.pop_all()
    if not args.no_browser:
        open_page(server.url)

    def serve() -> None:
        with serving, suppress(KeyboardInterrupt):  # its usual end, and no failure
            while True:
                wait()

    text = f"The viewer is at {server.url} until you press Ctrl-C."
    return Result({"url": server.url}, text, afterwards=serve)


def _replay(args: argparse.Namespace, stack: ExitStack) -> Serving:
    from rerack_viewer.live import needing_recordings
    from rerack_viewer.server import Server

    if recording_of(args) or args.network or args.namespace:
        raise InputError("--record and --network are for a running graph. Leave out the file.")
    with needing_recordings():
        from rerack_viewer.recording.reader import Recording
    recording = stack.enter_context(Recording(args.recording))
    server = Server(address_of(args), recording.history, None, args.recording.name)
    stack.enter_context(server).warn(recording.notice)
    if recording.notice:
        print(f"{args.recording}: {recording.notice}", file=sys.stderr)
    return server, signal.pause


def _watch_graph(args: argparse.Namespace, stack: ExitStack) -> Serving:
    from rerack_bringup.doctor import join_graph
    from rerack_viewer.live import GRAPH, watching

    recording = recording_of(args)
    try:
        join_graph(network=args.network)
    except MissingPartError as error:
        remedy = "Without ROS, use 'rerack run --view' or 'rerack view RECORDING'."
        raise MissingPartError(f"{error} {remedy}") from error
    from rerack_ros.follower import Follower
    from rerack_ros.hardware.visit import visiting

    live = stack.enter_context(
        watching(GRAPH, address_of(args), recording, overwrite=args.overwrite)
    )
    node, spin = stack.enter_context(visiting("viewer", args.namespace))
    Follower(node, live.session)
    assert live.server
    return live.server, spin
