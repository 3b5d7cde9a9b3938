"""A Raspberry Pi camera's lens, shutter and delay."""

import cv2
import numpy as np

from rerack_core.body import Image, Intrinsics
from rerack_core.lens import camera_matrix

DISTORTION = (0.164, -0.272, 0.0, 0.0, 0.0)  # of the camera v2
# No figures are published for these. The exposure is one period of mains light.
EXPOSURE_S, LATENCY_S = 0.01, 0.1


class RealLens:
    """Turns a pinhole camera's still frames into those of a real one."""

    def __init__(self, intrinsics: Intrinsics) -> None:
        self._focal, matrix = intrinsics.focal, camera_matrix(intrinsics)
        pixels = np.mgrid[: intrinsics.width, : intrinsics.height].T.astype(np.float32)
        sources = cv2.undistortPoints(
            pixels.reshape(-1, 1, 2), matrix, np.array(DISTORTION), P=matrix
        )
        self._maps = cv2.convertMaps(sources.reshape(pixels.shape), np.empty(0), cv2.CV_16SC2)

    def expose(self, image: Image, angular_rad_s: float) -> Image:
        """While the base turns at this rate."""
        smear_px = 2 * int(self._focal * abs(angular_rad_s) * EXPOSURE_S / 2 + 0.5) + 1
        image = cv2.blur(image, (smear_px, 1)) if smear_px > 1 else image
        return cv2.remap(image, *self._maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
