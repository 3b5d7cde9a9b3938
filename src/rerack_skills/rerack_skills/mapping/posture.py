"""Tells from one frame whether a dumbbell stands, which its box and the lidar cannot.

One that leans on a block may be as high as one that stands, and crosses the lidar's plane too. But
only a standing one shows its handle upright, and for its whole length above the lower cube.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from rerack_core.body import Box, View
from rerack_core.props import Prop
from rerack_skills.vision.boxes import window

LEAST_HANDLE_PX = 6  # a smaller handle is too blurred to judge
WIDTH_SHARES = (0.6, 1.45)  # of the handle's expected width, within which a row shows only it
LEAST_LENGTH_SHARE = 0.7  # a lean of 10 degrees away from the camera hides more than the rest
STEEPEST_RAD = math.radians(7)  # under the 10 degrees that count as upright
HUE_REACH = 10  # in OpenCV's steps of 2 degrees
LEAST_SATURATION = 90  # of 255


def stands(view: View, box: Box, depth_m: float, prop: Prop, camera_height_m: float) -> bool | None:
    """`depth_m` runs along the camera's axis to the handle. None if the frame cannot tell."""
    width, _, focal, centre_x, centre_y = view.intrinsics
    slant = math.hypot(1, (box.x + box.width / 2 - centre_x) / focal)
    handle_px = focal * prop.handle.size[1] / depth_m * slant
    above_m = prop.handle.bottom_m - camera_height_m
    # At worst, the lower cube's nearest corner and the upper one's furthest hide the handle's ends.
    foot_px = focal * above_m / max(depth_m - math.copysign(prop.radius_m, above_m), 0.01)
    head_px = focal * (prop.handle.top_m - camera_height_m) / (depth_m + prop.radius_m)
    length_px = min(head_px, centre_y) - foot_px
    if handle_px < LEAST_HANDLE_PX or length_px < handle_px / 2:
        return None
    paint = _paint_of(view, box)
    shares = paint.sum(axis=1) / handle_px
    # A cube that the frame's side cuts to a strip is no handle.
    is_cut = paint[:, 0] & (box.x <= 1) | paint[:, -1] & (box.x + box.width >= width - 1)
    rows = np.flatnonzero((WIDTH_SHARES[0] < shares) & (shares < WIDTH_SHARES[1]) & ~is_cut)
    handle = max(np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1), key=len)
    if len(handle) >= max(3, LEAST_LENGTH_SHARE * length_px):
        middles = paint[handle] @ np.arange(paint.shape[1]) / paint[handle].sum(axis=1)
        # Medians, as the rows at each end take in a corner of a cube.
        lower, upper = (np.median(half) for half in np.array_split(middles, 2))
        if math.atan2(abs(upper - lower), len(handle) / 2) < STEEPEST_RAD:
            return True
    return None if is_cut.any() else False


def _paint_of(view: View, box: Box) -> NDArray[np.bool_]:
    """The box's pixels that have its commonest vivid hue."""
    hue, saturation, _ = cv2.split(cv2.cvtColor(view.image[window(box)], cv2.COLOR_RGB2HSV))
    is_vivid = saturation > LEAST_SATURATION
    commonest = np.bincount(hue[::2, ::2][is_vivid[::2, ::2]], minlength=180).argmax()
    is_near = abs((np.arange(256) - commonest + 90) % 180 - 90) <= HUE_REACH
    return is_vivid & is_near[hue]
