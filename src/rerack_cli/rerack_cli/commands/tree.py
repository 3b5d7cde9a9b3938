"""`rerack tree`: the mission tree, with no robot."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_core.commands import Commands, Result, add_command, add_tree
from rerack_core.errors import InputError

if TYPE_CHECKING:
    from rerack_core.mission import Progress


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "tree", "Print the mission tree, or save it as SVG.", run)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save it as an .svg")
    add_tree(parser)


def run(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_behaviors.mission import outline
    from rerack_core.files import SVG, replacing
    from rerack_viewer.diagram import draw_svg, shape_of
    from rerack_viewer.terminal import outline_text

    rows = (_outline_of(args.tree) if args.tree else outline()).rows
    data = {"rows": [{"depth": row.depth, "name": row.name, "kind": row.kind} for row in rows]}
    if not args.output:
        return Result(data, outline_text(rows))
    if args.output.suffix.lower() != ".svg":
        raise InputError(f"{args.output}: the diagram is SVG. End its name in .svg.")
    with replacing(args.output, SVG) as scratch:
        scratch.write_text(draw_svg(shape_of(rows)), encoding="utf-8")
    return Result(data, f"Saved the tree in {args.output}.")


def _outline_of(tree: str) -> "Progress":
    """As it is for the course's policy."""
    from rerack_behaviors.mission import outline
    from rerack_behaviors.user_tree import UserTree
    from rerack_bringup.learning import learn
    from rerack_core.learning.settings import Settings
    from rerack_core.scenario import load_scenario

    return outline(UserTree.of(tree), learn(load_scenario(), Settings()).policy)
