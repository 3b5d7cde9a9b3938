"""Learns how far the camera's mount is off, from the dumbbells that it shows whole."""

import math
import statistics
from collections import deque
from dataclasses import replace

from rerack_core.body import Box, View
from rerack_core.geometry import Pose
from rerack_core.props import Prop
from rerack_skills.mapping.sightings import RANGE_BY_SIZE_ERROR
from rerack_skills.mapping.sweep import Sweep

MOST_OFF_RAD = math.radians(5)
NEGLIGIBLE_RAD = math.radians(0.4)  # the samples' own bias stays under this
FEWEST_SAMPLES, MOST_SAMPLES = 2, 51
LEAST_HEIGHT_PX = 40


class CameraAim:
    """A small turn of a camera shifts its picture, so the correction moves the picture's centre."""

    def __init__(self) -> None:
        self._pitches: deque[float] = deque(maxlen=MOST_SAMPLES)
        self._yaws: deque[float] = deque(maxlen=MOST_SAMPLES)

    @property
    def pitch_rad(self) -> float:
        """Downwards."""
        return _estimate(self._pitches)

    @property
    def yaw_rad(self) -> float:
        """To the left."""
        return _estimate(self._yaws)

    def corrected(self, view: View) -> View:
        """With its centre where the base's own heading and the horizon are."""
        lens = view.intrinsics
        centre_x = lens.centre_x + lens.focal * self.yaw_rad
        centre_y = lens.centre_y - lens.focal * self.pitch_rad
        return replace(view, intrinsics=lens._replace(centre_x=centre_x, centre_y=centre_y))

    def study(
        self, prop: Prop, box: Box, view: View, camera: Pose, height_m: float, sweep: Sweep
    ) -> None:
        """Take a sample from a frame as the camera gave it, if the box holds all of the prop."""
        width, height, focal, centre_x, centre_y = view.intrinsics
        is_whole = 1 < box.x < width - box.width - 1 and 1 < box.y < height - box.height - 1
        slenderness = box.height / box.width * prop.width_m / prop.height_m
        if not (is_whole and box.height > LEAST_HEIGHT_PX and 0.6 < slenderness < 1.1):
            return
        # The horizon cuts a standing thing at the camera's own height.
        horizon = box.y + box.height * (1 - height_m / prop.height_m)
        if abs(pitch := (centre_y - horizon) / focal) < MOST_OFF_RAD:
            self._pitches.append(pitch)
        slope = (centre_x - box.x - box.width / 2) / focal
        range_m = focal / box.height * math.hypot(1, slope) * prop.height_m + prop.width_m / 2
        ray = camera.compose(Pose(yaw=math.atan(slope)))
        offs = [
            bearing
            for distance_m, bearing in (ray.polar(post.centre) for post in sweep.posts)
            if abs(distance_m / range_m - 1) < RANGE_BY_SIZE_ERROR and abs(bearing) < MOST_OFF_RAD
        ]
        if len(offs) == 1:
            self._yaws.append(offs[0])


def _estimate(samples: deque[float]) -> float:
    median = statistics.median(samples) if len(samples) >= FEWEST_SAMPLES else 0.0
    return median if abs(median) > NEGLIGIBLE_RAD else 0.0
