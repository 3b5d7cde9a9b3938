"""`rerack calibrate`: fits colour ranges to your own dumbbells."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from rerack_cli.commands.doctor import add_graph_options
from rerack_core.commands import Commands, Result, add_command
from rerack_core.errors import InputError

if TYPE_CHECKING:
    from rerack_core.body import Image


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "calibrate", "Fit colour ranges to your dumbbells", calibrate)
    parser.add_argument(
        "samples",
        nargs="+",
        metavar="COLOR[=PICTURE]",
        help="a picture with that dumbbell in the middle; with none, the robot's camera takes one",
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the colour file to write"
    )
    add_graph_options(parser)


def calibrate(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_core.files import check_writable
    from rerack_skills.vision import calibration, color_ranges
    from rerack_skills.vision.pictures import load_picture

    named = [_parse(text, args.output) for text in args.samples]
    check_writable(args.output, color_ranges.COLOR_FILE)  # before anyone is asked for a picture
    samples = [
        calibration.Sample(color, name, load_picture(Path(name).expanduser()))
        if name
        else calibration.Sample(color, "the camera", _photograph(color, args))
        for color, name in named
    ]
    fitted = calibration.calibrate(samples, args.output)
    lines = [f"{color:8} hues {low} to {high}" for color, (low, high) in fitted.hues.items()]
    lines.append(f"Saved {args.output}. Launch with colors:={args.output}")
    return Result({"path": str(args.output), **asdict(fitted)}, "\n".join(lines))


def _parse(text: str, output: Path) -> tuple[str, str]:
    from rerack_core.props import COLORS

    color, _, name = text.partition("=")
    color = color.strip().lower()
    if color not in COLORS:
        raise InputError(f"{text}: start with one of {', '.join(COLORS)}, as in red=picture.jpg.")
    if name and Path(name).expanduser().resolve() == output.resolve():
        raise InputError(f"{output}: this is one of the pictures. Name another file to write.")
    return color, name


def _photograph(color: str, args: argparse.Namespace) -> "Image":
    from rerack_bringup.doctor import join_graph

    join_graph(network=args.network)
    from rerack_ros.hardware.snapshot import take_picture

    print(f"Stand the {color} dumbbell 0.5 m in front of the camera; press Enter.", file=sys.stderr)
    sys.stdin.readline()
    return take_picture(compressed=args.compressed, namespace=args.namespace)
