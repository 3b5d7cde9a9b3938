"""`rerack pack`: plans where each box of a list goes on a pallet."""

import argparse
from pathlib import Path

from rerack_core.commands import Commands, Result, add_command, add_policy, whole_number
from rerack_pallet.options import add_planning


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "pack", "Stack a list of boxes on pallets", pack)
    parser.add_argument(
        "boxes",
        type=Path,
        metavar="BOXES",
        help="CSV with the columns length, width and height, or BED-BPP's JSON",
    )
    parser.add_argument(
        "--pallet",
        metavar="LxWxH",
        help="in the boxes' unit, or euro, 48x40 or rollcontainer, which are 2,000 mm high "
        "(default: the one that a BED-BPP order names)",
    )
    parser.add_argument(
        "--max-height", type=float, metavar="H", help="in place of the pallet's own height"
    )
    parser.add_argument(
        "--max-weight",
        type=float,
        metavar="KG",
        help="the most that one pallet carries (default: a named pallet's rated load)",
    )
    parser.add_argument(
        "--pallets",
        type=whole_number(1),
        default=1,
        metavar="N",
        help="fill up to N for each order, one after another (default: 1)",
    )
    parser.add_argument(
        "--orientations",
        type=int,
        choices=(2, 6),
        default=2,
        help="2 keeps every box upright (default: 2)",
    )
    parser.add_argument(
        "--stability",
        choices=("none", "stable", "firm"),
        default="firm",
        help="stable is the benchmarks' rule; firm also proves a balance (default: firm)",
    )
    parser.add_argument(
        "--on-misfit",
        choices=("discard", "stop"),
        default="discard",
        help="leave out a box that fits nowhere, or all from it on (default: discard)",
    )
    add_planning(parser)
    add_policy(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write the placements, as .csv or .json"
    )
    parser.add_argument("--picture", type=Path, metavar="FILE", help="draw the stacks, as a .png")
    parser.add_argument(
        "--verify", action="store_true", help="build each stack in MuJoCo, and fail if a box moves"
    )


def pack(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_cli.packing import pack_file

    return pack_file(args)
