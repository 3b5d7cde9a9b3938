"""Pallets by name or by size, and the units of length."""

import math
import re

from rerack_core.errors import InputError
from rerack_pallet.rules import Size

MILLIMETRES = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4}
NAMED_MM = {"euro": (1200, 800), "48x40": (1219.2, 1016), "rollcontainer": (800, 700)}
# EPAL's safe working load, the 2,500 lb of a GMA pallet, and a usual roll container's rating.
RATED_KG = {"euro": 1500.0, "48x40": 1134.0, "rollcontainer": 500.0}
ALIASES = {"europallet": "euro", "eur": "euro", "epal": "euro", "gma": "48x40", "us": "48x40"}
USUAL_HEIGHT_MM = 2000
SMALLEST, LARGEST = 1e-6, 1e9  # of any size or weight


def named(text: str) -> str | None:
    """The known pallet that this text names, if any."""
    name = re.sub(r"[\s_-]|(inch|in)$", "", text.lower().replace("\N{MULTIPLICATION SIGN}", "x"))
    name = ALIASES.get(name, name)
    return name if name in NAMED_MM else None


def rated_load_kg(text: str) -> float:
    """What a named pallet may carry. One that is given by its size has no limit."""
    return RATED_KG.get(named(text) or "", math.inf)


def pallet_size(text: str, unit: str | None = None, height: float | None = None) -> Size:
    """A named pallet is given in `unit`, or in millimetres. Raises InputError."""
    if name := named(text):
        sides = [side / MILLIMETRES[unit or "mm"] for side in (*NAMED_MM[name], USUAL_HEIGHT_MM)]
    else:
        try:
            sides = [float(side) for side in re.split("[xX\N{MULTIPLICATION SIGN}]", text)]
        except ValueError:
            sides = []
    if height is not None and len(sides) in (2, 3):
        sides = [*sides[:2], height]
    if len(sides) != 3:
        raise InputError(
            f"{text!r:.40} is no pallet. Give LENGTHxWIDTHxHEIGHT or one of {', '.join(NAMED_MM)}."
        )
    if not all(SMALLEST <= side <= LARGEST for side in sides):
        raise InputError(f"{text!r:.40}: give the pallet sides from {SMALLEST:g} to {LARGEST:g}.")
    return Size(*(float(f"{side:.15g}") for side in sides))
