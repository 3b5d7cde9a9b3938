"""Which of Debian's fonts train the reader, which guide its design, and which only score it."""

from collections.abc import Sequence
from pathlib import Path

from PIL import ImageFont

from rerack_core.errors import InputError, MissingPartError

FOLDER = Path("/usr/share/fonts")

# File patterns by package. No family is in two sets.
FONT_SETS = {
    "training": {
        "fonts-adf-gillius": "GilliusADF-*.otf",
        "fonts-b612": "B612-*.otf",
        "fonts-cabin": "Cabin-*.otf",
        "fonts-cantarell": "Cantarell-[BER]*.otf",
        "fonts-comic-neue": "ComicNeue-[BR]*.otf",
        "fonts-crosextra-caladea": "Caladea-*.ttf",
        "fonts-crosextra-carlito": "Carlito-*.ttf",
        "fonts-firacode": "FiraCode-*.ttf",
        "fonts-freefont-ttf": "Free[MS]*.ttf",
        "fonts-go": "Go-[BMR]*.ttf",
        "fonts-jetbrains-mono": "JetBrainsMono-[BMR]*.ttf",
        "fonts-karla": "Karla-[BMR]*.otf",
        "fonts-lato": "Lato-[BMRS]*.ttf",
        "fonts-league-spartan": "LeagueSpartan-[BMRS]*.otf",
        "fonts-liberation": "Liberation*.ttf",
        "fonts-linuxlibertine": "Lin*_R*.otf",
        "fonts-oxygen": "Oxygen*.ttf",
        "fonts-play": "Play-*.ttf",
        "fonts-quicksand": "Quicksand-*.ttf",
        "fonts-roboto-slab": "RobotoSlab-[BLR]*.otf",
        "fonts-roboto-unhinted": "Roboto*-[BMR]*.ttf",
        "fonts-sil-charis": "CharisSIL-*.ttf",
        "fonts-urw-base35": "[CNPU][0iR][5mW]*.otf",
        "fonts-vollkorn": "Vollkorn-[BMR]*.ttf",
    },
    "tuning": {
        "fonts-anonymous-pro": "Anonymous?Pro?B.ttf",
        "fonts-courier-prime": "Courier?Prime.otf",
        "fonts-manrope": "Manrope-[BMR]*.ttf",
        "fonts-sil-andika": "Andika-Bold.ttf Andika-Regular.ttf",
        "fonts-sil-gentium-basic": "GenBas[BR].ttf",
    },
    "held-out": {
        "fonts-clear-sans": "ClearSans-Bold.ttf ClearSans-Regular.ttf",
        "fonts-dejavu-core": "DejaVuSans.ttf DejaVuS*[sfo]-Bold.ttf DejaVuSerif.ttf",
        "fonts-inter": "Inter-Bold.otf Inter-Regular.otf",
        "fonts-open-sans": "OpenSans-Bold.ttf OpenSans-Regular.ttf",
        "fonts-paratype": "PT[SF][57]5F.ttf",
    },
}


def font_families(name: str) -> list[list[Path]]:
    """The files of each package in a set. Raises MissingPartError."""
    families = {
        package: sorted(file for pattern in patterns.split() for file in FOLDER.rglob(pattern))
        for package, patterns in FONT_SETS[name].items()
    }
    if missing := [package for package, files in families.items() if not files]:
        raise MissingPartError(
            f"some of the {name} fonts are not in {FOLDER}. On Debian or Ubuntu, run "
            f"'sudo apt install {' '.join(missing)}'."
        )
    return list(families.values())


def own_fonts(files: Sequence[Path]) -> list[list[Path]]:
    """A user's fonts, each as a family of one. Raises InputError."""
    for file in files:
        try:
            ImageFont.truetype(str(file))
        except OSError as error:
            raise InputError(f"{file}: {error}. Name a TrueType or OpenType font file.") from error
    return [[file] for file in files]
