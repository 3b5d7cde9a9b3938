"""What every `rerack` command is made of, wherever its package is. It imports nothing heavy."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import rerack_config

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Thing = TypeVar("Thing")

PROGRESS_EVERY_S = 5.0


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
    """A new command, whose own options the caller adds."""
    parser = commands.add_parser(name, help=summary, description=summary)
    handle_with(parser, handler)
    return parser


def handle_with(
    parser: argparse.ArgumentParser, handler: Callable[[argparse.Namespace], Result]
) -> None:
    """Have a command run `handler`, and take --json."""
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(handler=handler)


def add_scenario(parser: argparse.ArgumentParser) -> None:
    """The optional argument SCENARIO."""
    parser.add_argument(
        "scenario",
        nargs="?",
        type=Path,
        default=rerack_config.COURSE_SCENARIO,
        metavar="SCENARIO",
        help="a scenario file (default: the course's)",
    )


def add_seed(parser: argparse.ArgumentParser) -> None:
    """The option --seed."""
    parser.add_argument(
        "--seed", type=whole_number(0), default=0, metavar="N", help="random seed (default: 0)"
    )


def add_reader(parser: argparse.ArgumentParser) -> None:
    """The option --reader."""
    parser.add_argument(
        "--reader",
        default="builtin",
        metavar="READER",
        help="what reads the digits: builtin (the default), easyocr, FILE.onnx or MODULE:FUNCTION",
    )


def add_tree(parser: argparse.ArgumentParser) -> None:
    """The option --tree."""
    parser.add_argument(
        "--tree", metavar="FILE.py:FUNCTION", help="your own tree, with the skills in its file"
    )


def add_workers(parser: argparse.ArgumentParser, default: str = "one for each core") -> None:
    """The options --jobs and --cluster."""
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs", type=whole_number(1), metavar="N", help=f"runs at a time (default: {default})"
    )
    where.add_argument("--cluster", metavar="ADDRESS", help="run on this Dask scheduler's workers")


def whole_number(lowest: int) -> Callable[[str], int]:
    """An argument's type."""

    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f"give a whole number of {lowest} or more")
        return int(text)

    return parse


def add_policy(parser: argparse.ArgumentParser) -> None:
    """The option --policy, for a trained one."""
    parser.add_argument(
        "--policy", type=Path, metavar="FILE", help="a trained policy (default: the shipped one)"
    )


def with_progress(things: Sequence[Thing], what: str) -> Iterator[Thing]:
    """Yield them, and every few seconds say on stderr how many are done."""
    due_s = time.monotonic() + PROGRESS_EVERY_S
    for done, thing in enumerate(things):
        if time.monotonic() > due_s:
            due_s = time.monotonic() + PROGRESS_EVERY_S
            print(f"  {done:,} of {len(things):,} {what}", file=sys.stderr)
        yield thing
