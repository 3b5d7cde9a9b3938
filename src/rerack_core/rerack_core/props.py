"""The catalogue of props: all that the robot may know of a thing before it has seen it.

The simulators, vision, mapping, grasping, the referee and the viewer read it, and none of them
reads a meaning into a label. It imports no NumPy, to start quickly.
"""

import enum
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

Triple = tuple[float, float, float]

# The order numbers states and actions. Pink is early because it takes red's index in the course.
COLORS = {
    "red": (0.80, 0.02, 0.02),
    "pink": (0.85, 0.02, 0.48),
    "green": (0.02, 0.80, 0.02),
    "blue": (0.02, 0.02, 0.80),
    "yellow": (0.85, 0.80, 0.02),
    "cyan": (0.02, 0.80, 0.80),
    "magenta": (0.80, 0.02, 0.80),
}
LABELS = range(1, 10)  # of the blocks
WHITE = (1.0, 1.0, 1.0)
HANDLE = "handle"  # the name of the part that the fingers grasp

DUMBBELL_MASS_KG = 0.05


class Kind(str, enum.Enum):
    """What a prop is for."""

    CARRIED = "carried"
    DESTINATION = "destination"


class State(str, enum.Enum):
    """How a prop has been seen to be."""

    STANDING = "standing"
    FALLEN = "fallen"


@dataclass(frozen=True)
class Part:
    """A box, or an upright cylinder that fills the box, on its prop's vertical axis."""

    name: str
    size: Triple  # length, width and height, in metres
    bottom_m: float = 0.0  # above the floor
    is_round: bool = False

    @property
    def top_m(self) -> float:
        """Above the floor."""
        return self.bottom_m + self.size[2]

    @property
    def middle_m(self) -> float:
        """Above the floor."""
        return self.bottom_m + self.size[2] / 2

    @property
    def radius_m(self) -> float:
        """How far it reaches from the axis."""
        return (self.size[0] if self.is_round else math.hypot(*self.size[:2])) / 2

    @property
    def volume_m3(self) -> float:
        """Of the solid."""
        return math.prod(self.size) * (math.pi / 4 if self.is_round else 1)


@dataclass(frozen=True)
class Appearance:
    """The camera finds a prop by its mark if it has one, and otherwise by its paint."""

    rgb: Triple
    mark: str = ""  # printed in the middle of each side, as a digit or as the tag of that number
    mark_height_m: float = 0.0


@dataclass(frozen=True)
class Prop:
    """One thing that a mission may deal with."""

    label: str  # what goals and detections call it, such as "red" or "3"
    name: str  # in a sentence, such as "the red dumbbell"
    kind: Kind
    parts: tuple[Part, ...]  # its shape, from the floor up
    appearance: Appearance
    mass_kg: float | None = None  # None for what the robot cannot shift
    spot_m: float = 0.0  # from a destination's centre, out of its front, to where things go

    @property
    def is_destination(self) -> bool:
        """Whether things are brought to it."""
        return self.kind is Kind.DESTINATION

    @cached_property
    def width_m(self) -> float:
        """Of its widest part."""
        return max(max(part.size[:2]) for part in self.parts)

    @cached_property
    def height_m(self) -> float:
        """As it stands."""
        return self.parts[-1].top_m

    @cached_property
    def radius_m(self) -> float:
        """How far its corners reach from its axis, however it is turned."""
        return max(part.radius_m for part in self.parts)

    @cached_property
    def handle(self) -> Part:
        """The part to grasp. A prop that has none is grasped by its lowest."""
        return next((part for part in self.parts if part.name == HANDLE), self.parts[0])


class Catalogue(Mapping[str, Prop]):
    """Props by their labels."""

    def __init__(self, props: Iterable[Prop]) -> None:
        self._props = {prop.label: prop for prop in props}

    def __getitem__(self, label: str) -> Prop:
        return self._props[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._props)

    def __len__(self) -> int:
        return len(self._props)

    def of_kind(self, kind: Kind) -> list[Prop]:
        """In the catalogue's order."""
        return [prop for prop in self._props.values() if prop.kind is kind]

    @cached_property
    def bulkiest_load(self) -> Prop:
        """What to allow for, where a carried thing has yet to be recognised."""
        return max(self.of_kind(Kind.CARRIED), key=lambda prop: prop.radius_m)

    @cached_property
    def largest_destination(self) -> Prop:
        """What to allow for, where a destination has yet to be read."""
        return max(self.of_kind(Kind.DESTINATION), key=lambda prop: prop.radius_m)


@dataclass(frozen=True)
class PropSizes:
    """A dumbbell is two cubes joined by an upright handle. The defaults are the course's."""

    cube_m: float = 0.127
    handle_length_m: float = 0.127
    handle_diameter_m: float = 0.0508
    block_m: float = 0.8
    digit_height_m: float = 0.355
    spot_m: float = 0.7  # from a block's centre to where its dumbbell goes

    def catalogue(self) -> Catalogue:
        """A dumbbell of each colour and a block of each label, at these sizes."""
        return Catalogue([*map(self._dumbbell, COLORS), *map(self._block, LABELS)])

    def _dumbbell(self, color: str) -> Prop:
        cube, across = (self.cube_m, self.cube_m, self.cube_m), self.handle_diameter_m
        parts = (
            Part("foot", cube),
            Part(HANDLE, (across, across, self.handle_length_m), self.cube_m, is_round=True),
            Part("head", cube, self.cube_m + self.handle_length_m),
        )
        name, look = f"the {color} dumbbell", Appearance(COLORS[color])
        return Prop(color, name, Kind.CARRIED, parts, look, DUMBBELL_MASS_KG)

    def _block(self, number: int) -> Prop:
        # The course's blocks weigh 50 kg, which this robot cannot shift.
        parts = (Part("box", (self.block_m, self.block_m, self.block_m)),)
        look = Appearance(WHITE, str(number), self.digit_height_m)
        return Prop(
            str(number), f"block {number}", Kind.DESTINATION, parts, look, None, self.spot_m
        )


COURSE_PROPS = PropSizes().catalogue()
