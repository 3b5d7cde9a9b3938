"""What `rerack train pallet` and `rerack eval pallet` share."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rerack_core.body import Image
    from rerack_pallet.packing import Packing

VIDEO_RATE_HZ = 4


def add_setting(parser: argparse.ArgumentParser) -> None:
    """The option --setting."""
    parser.add_argument(
        "--setting",
        choices=("1", "2", "3", "original", "real"),
        default="2",
        help="a PCT benchmark, the original's pallet, or made-up orders of cartons (default: 2)",
    )


def film(packing: "Packing", add_picture: "Callable[[Image], None]") -> None:
    """The stack as it grows, box by box."""
    import numpy as np

    from rerack_pallet.picture import draw_pallet

    for count in range(len(packing.packed) + 1):
        picture = draw_pallet(packing.pallet, packing.packed[:count], f"{count} boxes")
        for _ in range(VIDEO_RATE_HZ if count == len(packing.packed) else 1):
            add_picture(np.asarray(picture))
