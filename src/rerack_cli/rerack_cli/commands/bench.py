"""`rerack bench NAME`: one for each module of rerack_cli.benchmarks."""

from rerack_cli import benchmarks
from rerack_cli.benchmarks import everything
from rerack_cli.commands import Commands
from rerack_cli.groups import add_group


def register(commands: Commands) -> None:
    add_group(commands, "bench", "Measure accuracy and speed", benchmarks)


def with_default_benchmark(words: list[str]) -> list[str]:
    """argparse has no default sub-command."""
    following = "".join(words[1:2])
    is_unnamed = not following or (following.startswith("--") and following != "--help")
    return (
        ["bench", everything.NAME, *words[1:]] if words[:1] == ["bench"] and is_unnamed else words
    )
