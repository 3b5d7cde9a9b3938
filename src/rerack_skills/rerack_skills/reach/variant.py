"""The choices that make one reach task."""

from dataclasses import asdict, dataclass

CHOICES = {
    "arm": ("original", "openmanipulator"),
    "touch": ("any", "gripper"),
    "prop": ("fixed", "random"),
    "control": ("position", "velocity"),
}


@dataclass(frozen=True)
class Variant:
    """Raises ValueError for a task that does not exist."""

    arm: str = "original"
    touch: str = "any"
    prop: str = "fixed"
    control: str = "position"

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if value not in CHOICES[name]:
                raise ValueError(f"{name} is {' or '.join(CHOICES[name])}, not {value!r:.40}")
        rules = self.touch, self.prop, self.control
        if self.arm == "openmanipulator" and rules != ("any", "random", "position"):
            raise ValueError("the openmanipulator has one task: any part, a random prop, position")

    @property
    def frame_shape(self) -> tuple[int, int]:
        return (64, 64) if self.arm == "original" else (48, 64)

    def __str__(self) -> str:
        return f"{self.arm} arm, touch {self.touch}, prop {self.prop}, control {self.control}"


ROBOT = Variant("openmanipulator", prop="random")
