"""`rerack bench NAME`: one for each module of rerack_cli.benchmarks."""

from rerack_cli import benchmarks
from rerack_cli.commands import Commands
from rerack_cli.groups import add_group


def register(commands: Commands) -> None:
    add_group(commands, "bench", "Measure accuracy and speed", benchmarks)
