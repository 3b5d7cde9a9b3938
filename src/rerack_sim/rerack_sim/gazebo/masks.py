"""Makes a block misread in Gazebo, by covering it with a shell that bears another digit."""

from rerack_core.props import COURSE_SIZES, LABELS
from rerack_sim.faults import OFFSTAGE
from rerack_sim.world import Prop, Shape, texture_of

THICKNESS_M = 0.002


def _mask(label: int) -> Prop:
    side = COURSE_SIZES.block_m + 2 * THICKNESS_M
    shapes = (Shape("box", (side, side, side), 0),)
    texture = texture_of(label, is_tagged=False)
    return Prop(f"mask_{label}", OFFSTAGE, COURSE_SIZES.block_m / 2, shapes, (1, 1, 1), texture)


MASKS = {label: _mask(label) for label in LABELS}
