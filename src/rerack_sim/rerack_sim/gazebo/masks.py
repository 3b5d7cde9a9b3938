"""Makes a block misread in Gazebo, by covering it with a shell that bears another digit."""

from dataclasses import replace

from rerack_core.props import COURSE_PROPS, LABELS
from rerack_sim.faults import OFFSTAGE
from rerack_sim.world import Solid, texture_of

THICKNESS_M = 0.002


def _mask(label: int) -> Solid:
    block = COURSE_PROPS[str(label)]
    side = block.width_m + 2 * THICKNESS_M
    shell = replace(block.parts[0], size=(side, side, side))
    texture = texture_of(label, is_tagged=False)
    return Solid(f"mask_{label}", OFFSTAGE, (shell,), block.appearance.rgb, texture)


MASKS = {label: _mask(label) for label in LABELS}
