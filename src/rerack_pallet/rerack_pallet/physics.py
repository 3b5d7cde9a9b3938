"""Builds a stack in MuJoCo, and finds the boxes that move."""

import ctypes.util
import os
from collections.abc import Sequence

import numpy as np

from rerack_pallet.arrays import Floats
from rerack_pallet.packing import Packed
from rerack_pallet.rules import Box

# MuJoCo picks its OpenGL once, when imported. This needs none, but a later simulation would.
if ctypes.util.find_library("EGL"):
    os.environ.setdefault("MUJOCO_GL", "egl")
import mujoco

MOVED_M = 0.01
LIMIT_BOXES = 500  # on a pallet
STEP_S = 0.002
LOOK_EVERY_S = 0.25
LONGEST_S = 10.0
STILL_M = 5e-6  # between two looks
FRICTION = 0.5
# Neighbours stand this far apart, so that no box is held up by friction at its sides.
CLEARANCE_M = 0.0002
# Contacts act in a skin round each box. Between faces that really touch, their points flicker.
SKIN_M = 0.0001


class SimulationError(Exception):
    """Nothing is known of whether the stack stands."""


def movements_m(packed: Sequence[Packed], boxes: Sequence[Box], unit_m: float) -> dict[int, float]:
    """By box number, the farthest that any corner strays from where it was put.

    It runs for LONGEST_S, or until the stack is still or a box has fallen.
    """
    if not packed:
        return {}
    if len(packed) > LIMIT_BOXES:
        raise SimulationError(f"a pallet is past the limit of {LIMIT_BOXES} boxes for physics")
    places = np.array([box.placement for box in packed]) * unit_m
    halves = places[:, 3:] / 2
    masses = np.array([boxes[box.number].mass for box in packed])
    model = _model(places[:, :3] + halves, halves, 10 * masses / masses.mean())
    data = mujoco.MjData(model)
    signs = np.array(np.meshgrid(*[(-1, 1)] * 3)).reshape(3, 8)

    def corners() -> Floats:
        mujoco.mj_kinematics(model, data)
        return data.xpos[1:, :, None] + data.xmat[1:].reshape(-1, 3, 3) @ (
            halves[..., None] * signs
        )

    start = last = corners()
    farthest = np.zeros(len(packed))
    for _ in range(round(LONGEST_S / LOOK_EVERY_S)):
        mujoco.mj_step(model, data, round(LOOK_EVERY_S / STEP_S))
        if any(warning.number for warning in data.warning):
            raise SimulationError("MuJoCo's simulation broke down")
        now = corners()
        farthest = np.maximum(farthest, np.linalg.norm(now - start, axis=1).max(axis=1))
        if np.abs(now - last).max() < STILL_M or farthest.max() > 10 * MOVED_M:
            break
        last = now
    return {box.number: float(moved) for box, moved in zip(packed, farthest, strict=True)}


def _model(centres: Floats, halves: Floats, masses: Floats) -> mujoco.MjModel:
    spec = mujoco.MjSpec()
    spec.memory = 2**24 + 2**20 * len(centres)
    spec.option.timestep = STEP_S
    # MuJoCo's usual contacts are soft enough for a tall stack to sink and lean. Harder ones
    # than these chatter.
    spec.default.geom.solref = (5 * STEP_S, 1)
    spec.default.geom.solimp = (0.99, 0.99, 0.001, 0.5, 2)
    spec.default.geom.friction[0] = FRICTION
    spec.default.geom.margin = SKIN_M
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=(1, 1, 1), pos=(0, 0, -SKIN_M))
    for centre, half, mass in zip(centres, halves, masses, strict=True):
        body = spec.worldbody.add_body(pos=centre)
        body.add_freejoint()
        size = half - SKIN_M - (CLEARANCE_M / 2, CLEARANCE_M / 2, 0)
        body.add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, size=size, mass=mass)
    try:
        return spec.compile()
    except ValueError as error:
        raise SimulationError("a box is too small or too light for MuJoCo") from error
