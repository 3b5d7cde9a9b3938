"""Commands that have sub-commands, such as `rerack bench see`."""

import importlib
import pkgutil
from types import ModuleType

from rerack_cli.commands import Commands


def add_group(commands: Commands, name: str, summary: str, package: ModuleType) -> None:
    """Each module of the package registers one sub-command."""
    parser = commands.add_parser(name, help=summary, description=summary)
    members = parser.add_subparsers(metavar="NAME", required=True)
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name).register(members)
