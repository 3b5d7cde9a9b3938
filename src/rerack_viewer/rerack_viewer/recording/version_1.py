"""Reads the map of a recording in format version 1, where a label also told kind and state."""

from dataclasses import fields
from typing import Any

from rerack_core.evidence import Surroundings
from rerack_core.geometry import Pose
from rerack_core.props import PropSizes, State
from rerack_core.records import record_of
from rerack_core.skill import Belief, Landmark
from rerack_viewer import recording
from rerack_viewer.recording.types import OWN, TOPICS, typestore

FALLEN = "fallen "
TYPES = {
    "Landmark": "string label; FloorPose pose; float64 confidence; float64 sigma_m",
    "Surroundings": OWN["Surroundings"].replace(
        "float64 load_width_m", "float64 block_m; float64 cube_m; float64 spot_m"
    ),
}


def surroundings_of(data: bytes) -> Surroundings:
    """From a message as that version stored it."""
    old = typestore(**TYPES).deserialize_cdr(data, TOPICS[recording.SURROUNDINGS])
    props = PropSizes(cube_m=old.cube_m, block_m=old.block_m, spot_m=old.spot_m).catalogue()

    def landmark(seen: Any) -> Landmark:
        prop = props.get(seen.label.removeprefix(FALLEN), props.bulkiest_load)
        state = State.FALLEN if seen.label.startswith(FALLEN) else State.STANDING
        return Landmark.of(prop, record_of(seen.pose, Pose), seen.confidence, seen.sigma_m, state)

    belief = Belief(
        record_of(old.belief.robot, Pose),
        tuple(map(landmark, old.belief.landmarks)),
        old.belief.held,
        tuple(map(landmark, old.belief.doubts)),
    )
    changed = {"belief": belief, "load_width_m": old.cube_m * bool(belief.held)}
    kept = (field for field in fields(Surroundings) if field.name not in changed)
    return Surroundings(
        **changed, **{f.name: record_of(getattr(old, f.name), f.type) for f in kept}
    )
