"""`rerack eval NAME`: one for each module of rerack_cli.evaluators."""

from rerack_cli import evaluators
from rerack_cli.commands import Commands
from rerack_cli.groups import add_group


def register(commands: Commands) -> None:
    add_group(commands, "eval", "Score a trained policy", evaluators)
