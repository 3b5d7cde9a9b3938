"""MuJoCo Menagerie's left Shadow Hand, standing upright, in physics."""

from pathlib import Path

import numpy as np

import rerack_sim.embedded  # noqa: F401  (picks the OpenGL that MuJoCo is imported with)

# isort: split
import mujoco

from rerack_core.errors import InputError, MissingPartError, require_extra
from rerack_skills.gesture.actuators import NAMES, Angles

MODEL_FILE = "left_hand.xml"
REMEDY = "Name the shadow_hand folder of MuJoCo Menagerie."
# The model lies along x, palm up. This stands it along z, with its palm towards -x.
UPRIGHT = np.array([1, 0, -1, 0]) / np.sqrt(2)


class Hand:
    """Without a folder, the model comes from the mujoco-menagerie package. Raises InputError."""

    def __init__(self, folder: Path | None = None) -> None:
        file = _model_file(folder or _menagerie_folder())
        try:
            self.model = _staged(mujoco.MjSpec.from_file(str(file))).compile()
        except (IndexError, ValueError) as error:
            problem = " ".join(str(error).split())
            raise InputError(f"{file}: cannot be loaded ({problem:.200}). {REMEDY}") from error
        actuators = {self.model.actuator(i).name: i for i in range(self.model.nu)}
        for name in NAMES:
            if f"lh_A_{name}" not in actuators:
                raise InputError(f"{file}: has no actuator lh_A_{name}. {REMEDY}")
        self._actuators = np.array([actuators[f"lh_A_{name}"] for name in NAMES])
        self.joint_names = [self.model.joint(i).name for i in range(self.model.njnt)]
        self.step_s: float = self.model.opt.timestep
        self.data = mujoco.MjData(self.model)
        self.reset()

    @property
    def pose(self) -> Angles:
        """Where the actuators are."""
        return self.data.actuator_length[self._actuators]

    @property
    def targets(self) -> Angles:
        return self.data.ctrl[self._actuators]

    def reset(self) -> None:
        mujoco.mj_resetData(self.model, self.data)
        mujoco.mj_forward(self.model, self.data)

    def step(self, targets: Angles, steps: int = 1) -> None:
        """MuJoCo holds the targets and the forces within the model's limits."""
        self.data.ctrl[self._actuators] = targets
        mujoco.mj_step(self.model, self.data, steps)


def _menagerie_folder() -> Path:
    remedy = "Or name Menagerie's shadow_hand folder with --hand."
    require_extra("hand", "the hand's model", remedy)
    import mujoco_menagerie

    try:
        return mujoco_menagerie.get("shadow_hand").path()
    except (mujoco_menagerie.MenagerieError, OSError) as error:
        raise MissingPartError(
            f"mujoco-menagerie could not give the hand's model ({error}). Mend that. {remedy}"
        ) from error


def _model_file(folder: Path) -> Path:
    for file in (folder / MODEL_FILE, folder / "shadow_hand" / MODEL_FILE):
        if file.is_file():
            return file
    raise InputError(f"{folder}: holds no {MODEL_FILE}. {REMEDY}")


def _staged(spec: mujoco.MjSpec) -> mujoco.MjSpec:
    forearm = spec.worldbody.bodies[0]
    upright = np.zeros(4)
    mujoco.mju_mulQuat(upright, UPRIGHT, np.array(forearm.quat))
    forearm.quat = upright
    sky = {"type": mujoco.mjtTexture.mjTEXTURE_SKYBOX, "width": 32, "height": 192}
    spec.add_texture(
        builtin=mujoco.mjtBuiltin.mjBUILTIN_GRADIENT, rgb1=[0.7, 0.8, 0.95], rgb2=[1, 1, 1], **sky
    )
    # The hand is nearly black, so only strong light from the side shows one finger from the next.
    spec.worldbody.add_light(
        pos=[-0.6, 0.6, 1], dir=[1, -1, -1], diffuse=[1, 1, 1], cutoff=90, castshadow=False
    )
    spec.visual.headlight.diffuse = [0.9, 0.9, 0.9]
    spec.visual.headlight.ambient = [0.3, 0.3, 0.3]
    return spec
