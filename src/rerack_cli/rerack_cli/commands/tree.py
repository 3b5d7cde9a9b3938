"""`rerack tree`: the mission tree, with no robot."""

import argparse
from pathlib import Path

from rerack_cli.commands import Commands, Result, add_command
from rerack_core.errors import InputError


def register(commands: Commands) -> None:
    parser = add_command(commands, "tree", "Print the mission tree, or save it as SVG.", run)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save it as an .svg")


def run(args: argparse.Namespace) -> Result:
    from rerack_behaviors.mission import outline
    from rerack_core.files import SVG, replacing
    from rerack_viewer.diagram import draw_svg, shape_of
    from rerack_viewer.terminal import outline_text

    rows = outline().rows
    data = {"rows": [{"depth": row.depth, "name": row.name, "kind": row.kind} for row in rows]}
    if not args.output:
        return Result(data, outline_text(rows))
    if args.output.suffix.lower() != ".svg":
        raise InputError(f"{args.output}: the diagram is SVG. End its name in .svg.")
    with replacing(args.output, SVG) as scratch:
        scratch.write_text(draw_svg(shape_of(rows)), encoding="utf-8")
    return Result(data, f"Saved the tree in {args.output}.")
