"""`rerack train digits`: trains the built-in digit reader."""

import argparse
import sys
import time
from functools import partial
from pathlib import Path

from rerack_core.commands import Commands, Result, add_command, add_seed, whole_number
from rerack_core.errors import require_extra
from rerack_core.files import replacing


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "digits", "Train the built-in digit reader", train_digits)
    add_seed(parser)
    parser.add_argument(
        "--examples",
        type=whole_number(1000),
        default=70_000,
        metavar="N",
        help="how many to draw (default: %(default)s)",
    )
    parser.add_argument(
        "--epochs", type=whole_number(1), default=4, metavar="N", help="(default: %(default)s)"
    )
    parser.add_argument(
        "--font",
        type=Path,
        action="append",
        metavar="FILE",
        help="train on this font, not on Debian's; may be repeated",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("digits.npz"),
        metavar="WEIGHTS",
        help="the file to write (default: %(default)s)",
    )


def train_digits(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    require_extra("train", "training")
    from rerack_gym.digits.fit import draw_examples, fit
    from rerack_gym.digits.fonts import font_families, own_fonts
    from rerack_skills.vision.network import WEIGHTS_FILE, write_layers

    start = time.perf_counter()
    families = own_fonts(args.font) if args.font else font_families("training")
    report = partial(print, file=sys.stderr)
    # Opened first, so that a place that cannot be written is refused before minutes of work.
    with replacing(args.output, WEIGHTS_FILE) as scratch:
        patches, answers = draw_examples(families, args.examples, args.seed, report)
        layers, loss = fit(patches, answers, args.epochs, args.seed, report)
        write_layers(layers, scratch)
    wall_time_s = time.perf_counter() - start
    fonts = sum(map(len, families))
    return Result(
        {"weights": str(args.output), "fonts": fonts, "loss": loss, "wall_time_s": wall_time_s},
        f"Trained on {fonts} fonts in {wall_time_s:.0f} s. Wrote {args.output}.",
    )
