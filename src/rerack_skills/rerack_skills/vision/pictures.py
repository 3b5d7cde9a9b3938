"""Reads picture files as users bring them."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Picture
from PIL import ImageOps, UnidentifiedImageError

from rerack_core.body import Image
from rerack_core.errors import InputError
from rerack_core.files import read_bytes

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "TIFF", "WEBP")
DEEP_FORMATS, CAMERA_BITS = ("PNG", "PPM", "TIFF"), (8, 10, 12, 14)
LIMIT_BYTES = 100_000_000
LIMIT_PIXELS = 64_000_000


def load_picture(path: Path | str) -> Image:
    """The picture as a viewer shows it: upright, 8-bit RGB, on white. Raises InputError."""
    path = Path(path)
    content = io.BytesIO(read_bytes(path, LIMIT_BYTES))
    too_large = InputError(f"{path}: over the limit of {LIMIT_PIXELS:,} pixels. Scale it down.")
    try:
        # Pillow warns of damaged metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            picture = Picture.open(content, formats=FORMATS)
            if picture.width * picture.height > LIMIT_PIXELS:
                raise too_large
            return _as_rgb(_upright_with_low_bits(picture, content.getvalue()))
    except Picture.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise InputError(f"{path}: not a picture. Save it as {', '.join(FORMATS)}.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path}: the picture is damaged ({error}). Save it again.") from error


def _upright_with_low_bits(picture: Picture.Image, content: bytes) -> Picture.Image:
    """Pillow keeps the high byte of 16-bit colour, which is nearly empty for a 12-bit camera."""
    upright = ImageOps.exif_transpose(picture)  # first: Pillow 9.0 reads no EXIF of a loaded TIFF
    if picture.format not in DEEP_FORMATS or picture.mode not in ("RGB", "RGBA"):
        return upright
    if np.asarray(upright)[..., :3].max() >= 2 ** (CAMERA_BITS[-1] - 8):
        return upright
    deep = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED)
    if deep is None or deep.dtype != np.uint16 or deep.ndim != 3:
        return upright
    bits = next((bits for bits in CAMERA_BITS if deep[..., :3].max() < 2**bits), 16)
    channels = [deep[..., 2::-1] >> (bits - 8)]
    if deep.shape[2] == 4:
        channels.append(deep[..., 3:] * np.float32(255 / max(deep[..., 3].max(), 1)))
    shallow = Picture.fromarray(np.dstack([part.astype(np.uint8) for part in channels]))
    shallow.info = picture.info  # with its orientation
    return ImageOps.exif_transpose(shallow)


def _as_rgb(picture: Picture.Image) -> Image:
    if picture.mode[0] in "IF":
        # Pillow would clip deep grey to white. Cameras fill 10, 12 or 16 of the bits.
        deep = np.asarray(picture, np.float32).clip(min=0)
        picture = Picture.fromarray((deep * (255 / (deep.max() or 1))).astype(np.uint8))
    if "A" in picture.getbands() or "transparency" in picture.info:
        white = Picture.new("RGBA", picture.size, "white")
        picture = Picture.alpha_composite(white, picture.convert("RGBA"))
    return np.asarray(picture.convert("RGB"))
