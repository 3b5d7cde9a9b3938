"""`rerack bench see`: scores the detector on rendered frames, beside stock OCR libraries."""

import argparse
from pathlib import Path

from rerack_core.commands import Commands, Result, add_command, add_reader, add_seed, whole_number


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "see", "Score the detector on rendered frames", bench_see)
    add_seed(parser)
    add_reader(parser)
    parser.add_argument(
        "--frames", type=whole_number(1), default=500, metavar="N", help="(default: %(default)s)"
    )
    fonts = parser.add_mutually_exclusive_group()
    fonts.add_argument(
        "--fonts",
        choices=("held-out", "tuning"),
        default="held-out",
        help="which of Debian's fonts to draw (default: %(default)s)",
    )
    fonts.add_argument(
        "--font", type=Path, action="append", metavar="FILE", help="draw this one; may be repeated"
    )
    parser.add_argument("--weights", type=Path, metavar="FILE", help="score your own reader")
    parser.add_argument(
        "--peer-frames",
        type=whole_number(0),
        default=0,
        metavar="N",
        help="also run stock EasyOCR and RapidOCR, on N evenly spaced frames (default: 0)",
    )


def bench_see(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from rerack_bench.see.comparison import compare, describe
    from rerack_gym.digits.fonts import font_families, own_fonts
    from rerack_skills.vision import make_detector

    families = own_fonts(args.font) if args.font else font_families(args.fonts)
    detector = make_detector(args.reader, weights=args.weights)
    figures = compare(detector, families, args.seed, args.frames, args.peer_frames)
    return Result(figures, describe(figures))
