"""The `rerack` command. Exit status: 0 done, 1 ran and failed, 2 bad input."""

import argparse
import io
import json
import shlex
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from rerack_cli.commands import calibrate, doctor, learn, pack, plan, research, run, see, tree, view
from rerack_cli.commands.research import LazyParser, with_default_benchmark
from rerack_core.commands import Commands
from rerack_core.errors import InputError


def build_parser() -> argparse.ArgumentParser:
    """Of every command."""
    parser = argparse.ArgumentParser(
        prog="rerack", description="A robot learns where things belong, then puts them there."
    )
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", required=True, parser_class=LazyParser
    )
    for module in (run, learn, plan, tree, view, see, calibrate, doctor, pack, research):
        module.register(cast(Commands, commands))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    words = sys.argv[1:] if argv is None else list(argv)
    args = build_parser().parse_args(with_default_benchmark(words))
    args.command_line = shlex.join(["rerack", *words])
    # A kill then unwinds like Ctrl-C, so that child processes and scratch files are cleaned up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a user's names, in a locale that lacks them
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        result = args.handler(args)
    except InputError as error:
        print(f"rerack: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("rerack: interrupted", file=sys.stderr)
        return 130
    print(json.dumps(result.data) if args.json else result.text, flush=True)
    if result.afterwards:
        with suppress(KeyboardInterrupt):
            result.afterwards()
    return 0 if result.succeeded else 1
