"""`rerack train NAME`: one for each module of rerack_cli.trainers."""

from rerack_cli import trainers
from rerack_cli.commands import Commands
from rerack_cli.groups import add_group


def register(commands: Commands) -> None:
    add_group(commands, "train", "Train a learned part", trainers)
