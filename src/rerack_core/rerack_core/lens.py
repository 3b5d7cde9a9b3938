"""Takes a lens's distortion out of a frame, so that the rest can treat the camera as a pinhole."""

import functools

import cv2
import numpy as np

from rerack_core.body import Image, Intrinsics
from rerack_core.geometry import Array


def camera_matrix(intrinsics: Intrinsics) -> Array:
    """As OpenCV takes it."""
    _, _, focal, centre_x, centre_y = intrinsics
    return np.array([[focal, 0, centre_x], [0, focal, centre_y], [0, 0, 1]])


def undistorted(image: Image, intrinsics: Intrinsics, distortion: tuple[float, ...]) -> Image:
    """`distortion` holds OpenCV's coefficients, as camera_info does."""
    if not any(distortion):
        return image
    # With a black border, a thing that the frame cuts would look whole.
    maps = _maps(intrinsics, distortion)
    return cv2.remap(image, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


@functools.lru_cache(maxsize=2)
def _maps(intrinsics: Intrinsics, distortion: tuple[float, ...]) -> tuple[Array, Array]:
    matrix, size = camera_matrix(intrinsics), intrinsics[:2]
    return cv2.initUndistortRectifyMap(
        matrix, np.array(distortion), np.eye(3), matrix, size, cv2.CV_16SC2
    )
