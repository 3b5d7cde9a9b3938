"""`rerack train`, `eval`, `gesture` and `bench`, which rerack_gym and rerack_bench define.

Those are imported only for the command that is given, so the others need no Gymnasium.
"""

import argparse
from collections.abc import Callable
from typing import Any, cast

from rerack_core.commands import Commands

Fill = Callable[[argparse.ArgumentParser], None]


class LazyParser(argparse.ArgumentParser):
    """A command's parser, which may get its options only once it is chosen."""

    fill: Fill | None = None

    def parse_known_args(self, *arguments: Any, **options: Any) -> Any:
        if fill := self.fill:
            self.fill = None
            fill(self)
        return super().parse_known_args(*arguments, **options)


def register(commands: Commands) -> None:
    """Add the commands, as yet without their options."""
    for name, summary, fill in (
        ("train", "Train a learned part", _add_trainers),
        ("eval", "Score a trained policy", _add_evaluators),
        ("gesture", "Make signs with the Shadow Hand", _add_gesture),
        ("bench", "Measure accuracy and speed", _add_benchmarks),
    ):
        cast(LazyParser, commands.add_parser(name, help=summary, description=summary)).fill = fill


def with_default_benchmark(words: list[str]) -> list[str]:
    """argparse has no default sub-command."""
    following = "".join(words[1:2])
    is_unnamed = not following or (following.startswith("--") and following != "--help")
    return ["bench", "all", *words[1:]] if words[:1] == ["bench"] and is_unnamed else words


def _add_trainers(parser: argparse.ArgumentParser) -> None:
    from rerack_bench.sweeps.seeds import add_sweeping
    from rerack_gym.digits import train_command as train_digits
    from rerack_gym.tasks import TASKS

    members = parser.add_subparsers(metavar="NAME", required=True)
    train_digits.register(members)
    for name, task in TASKS.items():
        task.add_train(members)
        add_sweeping(members.choices[name])


def _add_evaluators(parser: argparse.ArgumentParser) -> None:
    from rerack_gym.tasks import TASKS

    members = parser.add_subparsers(metavar="NAME", required=True)
    for task in TASKS.values():
        task.add_eval(members)


def _add_gesture(parser: argparse.ArgumentParser) -> None:
    from rerack_gym.gesture.play_command import add_options

    add_options(parser)


def _add_benchmarks(parser: argparse.ArgumentParser) -> None:
    from rerack_bench import everything, inspect, learn, mission, see, stop, view

    members = parser.add_subparsers(metavar="NAME", required=True)
    for benchmark in (everything, inspect, learn, mission, see, stop, view):
        benchmark.register(members)
