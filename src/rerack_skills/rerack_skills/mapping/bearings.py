"""Holds the robot's pose by the camera alone, where the lidar reaches no landmark."""

from dataclasses import replace

from rerack_skills.mapping.pose_filter import PoseFilter
from rerack_skills.mapping.sightings import Sighting

# A range by size errs the same way in every frame, so further frames say little more about it.
RANGE_DISTRUST = 5.0
# The camera aims at a block's digit, which may be this far to one side of its centre.
AIM_SIGMA_M = 0.2


class Bearings:
    """Keeps a stand-in in the filter for each thing that only the camera has seen."""

    def __init__(self, pose_filter: PoseFilter) -> None:
        self._filter = pose_filter

    def take(self, key: object, sighting: Sighting, is_adrift: bool) -> None:
        """Call it before an exact sighting adds `key` to the filter."""
        stand_in = (key,)
        known = next((name for name in (key, stand_in) if name in self._filter), None)
        if known and is_adrift and not sighting.is_exact:
            along_m, *others = sighting.sigmas
            sigmas = RANGE_DISTRUST * along_m, others[0], others[1]
            self._filter.correct(known, replace(sighting, sigmas=sigmas))
        elif known is not key:
            if known and is_adrift:
                self._filter.loosen(stand_in, AIM_SIGMA_M)
                self._filter.correct(stand_in, sighting)
            self.forget(key)
            if not sighting.is_exact:
                self._filter.add(stand_in, sighting)

    def forget(self, key: object) -> None:
        if (key,) in self._filter:
            self._filter.remove((key,))
