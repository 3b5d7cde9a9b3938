"""One module for each command, and what they share.

Each has `register(commands)`, and imports its libraries only when it runs, so that --help is quick.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import rerack_config

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


@dataclass(frozen=True)
class Result:
    """What a command prints on stdout: `data` with --json, and `text` without."""

    data: dict[str, Any]
    text: str
    succeeded: bool = True
    afterwards: Callable[[], None] | None = None  # runs once that is printed; Ctrl-C is its end


def add_command(
    commands: Commands, name: str, summary: str, handler: Callable[[argparse.Namespace], Result]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(handler=handler)
    return parser


def add_scenario(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenario",
        nargs="?",
        type=Path,
        default=rerack_config.COURSE_SCENARIO,
        metavar="SCENARIO",
        help="a scenario file (default: the course's)",
    )


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole_number(0), default=0, metavar="N", help="random seed (default: 0)"
    )


def add_reader(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--reader",
        default="builtin",
        metavar="READER",
        help="what reads the digits: builtin (the default), easyocr, FILE.onnx or MODULE:FUNCTION",
    )


def add_workers(parser: argparse.ArgumentParser, default: str = "one for each core") -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs", type=whole_number(1), metavar="N", help=f"runs at a time (default: {default})"
    )
    where.add_argument("--cluster", metavar="ADDRESS", help="run on this Dask scheduler's workers")


def whole_number(lowest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f"give a whole number of {lowest} or more")
        return int(text)

    return parse
