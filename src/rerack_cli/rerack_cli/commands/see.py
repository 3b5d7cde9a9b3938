"""`rerack see`: finds dumbbells and digits in picture files."""

import argparse
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rerack_core.commands import Commands, Result, add_command, add_reader
from rerack_core.files import PNG, make_folder, replacing


def register(commands: Commands) -> None:
    """Add the command and its options."""
    parser = add_command(commands, "see", "Find dumbbells and digits in pictures", see)
    parser.add_argument("images", nargs="+", metavar="IMAGE", help="a picture file")
    add_reader(parser)
    parser.add_argument(
        "--save", type=Path, metavar="FOLDER", help="write annotated copies there, as NAME.seen.png"
    )
    parser.add_argument("--colors", type=Path, metavar="FILE", help="your own colour ranges")
    parser.add_argument(
        "--weights", type=Path, metavar="FILE", help="your own reader, from 'rerack train digits'"
    )


def see(args: argparse.Namespace) -> Result:
    """Carry the command out. Raises InputError."""
    from PIL import Image as Picture

    from rerack_skills.vision import annotate, make_detector
    from rerack_skills.vision.pictures import load_picture

    copies = _name_copies([Path(name) for name in args.images], args.save) if args.save else []
    detector = make_detector(args.reader, args.colors, args.weights)
    names = args.images
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        names = track(names, "", console=Console(stderr=True), transient=True)
    reports = []
    for i, name in enumerate(names):
        image = load_picture(Path(name))
        start = time.perf_counter()
        detections = detector(image)
        time_ms = 1000 * (time.perf_counter() - start)
        report = {"path": name, "time_ms": time_ms, "detections": list(map(asdict, detections))}
        if copies:
            with replacing(copies[i], PNG) as scratch:
                Picture.fromarray(annotate(image, detections)).save(scratch, compress_level=3)
            report["annotated"] = str(copies[i])
        reports.append(report)
    return Result({"images": reports}, "\n".join(map(_describe, reports)))


def _name_copies(images: Sequence[Path], folder: Path) -> list[Path]:
    """A name for each copy that is neither an input's nor another copy's."""
    make_folder(folder, "--save")
    # Some file systems ignore letter case.
    taken = {path.name.casefold() for image in images for path in (image, image.resolve())}
    last_number: dict[str, int] = {}
    copies = []
    for image in images:
        name = f"{image.stem}.seen.png"
        while name.casefold() in taken or (folder / name).resolve().name.casefold() in taken:
            last_number[image.stem] = last_number.get(image.stem, 1) + 1
            name = f"{image.stem}.seen-{last_number[image.stem]}.png"
        taken.add(name.casefold())
        copies.append(folder / name)
    return copies


def _describe(report: dict[str, Any]) -> str:
    saved = f", saved as {report['annotated']}" if "annotated" in report else ""
    lines = [f"{report['path']} ({report['time_ms']:.1f} ms{saved})"]
    for found in report["detections"]:
        x, y, width, height = found["box"]
        lines.append(
            f"  {found['label']:8}{found['confidence']:.2f}  {width} x {height} at {x}, {y}"
        )
    return "\n".join(lines if report["detections"] else [*lines, "  nothing found"])
