"""The reach task on our own robot, through the TurtleBot's camera."""

import colorsys
import math
from dataclasses import replace

import numpy as np

from rerack_core.body import Image
from rerack_core.geometry import Pose
from rerack_core.props import COLORS
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS, robot_model
from rerack_core.scenario import load_scenario
from rerack_gym.reach.scene import ReachScene, viewpoint
from rerack_sim import world
from rerack_sim.embedded.model import build_model
from rerack_skills.arm.kinematics import Kinematics
from rerack_skills.reach.sight import spotlight
from rerack_skills.reach.variant import ROBOT
from rerack_skills.reach.workspace import PROP_BEARING_RAD, PROP_RANGE_M, Hand

LIGHT = (0.4, 1.5)
JOINT_ERROR_RAD = 0.006  # one sigma, as servos sag


class ManipulatorReachEnv(ReachScene):
    """Touch a dumbbell with the OpenMANIPULATOR: `rerack/ManipulatorReach-v0`.

    Actions: 6. Action // 2 picks the hand's turn, reach or height; even adds and odd subtracts.
    Observations: the camera's frame, 48 x 64 x RGB, grey but for the dumbbell.
    Start state: the hand is in view, with closed fingers. The dumbbell's place, heading and
        colour, the light, and the blocks and dumbbells in the background are random.
    Rewards and ending: as in `rerack/Reach-v0` with any part touching. The gap runs from a finger
        to the lower cube.
    Arguments: `render_mode`, "rgb_array".
    History: v0 is the first version.
    """

    def __init__(self, render_mode: str | None = None) -> None:
        props = [replace(prop, mass_kg=None) for prop in world.solids_of(load_scenario())]
        model = build_model(props, Pose())
        model.opt.enableflags = 0  # a sleeping body would not follow its joints
        model.vis.quality.offsamples = 4  # like the real frame, which is averaged down
        self._kinematics = Kinematics(robot_model())
        self._bodies = [model.body(prop.name) for prop in props]
        self._joints = [model.joint(name).qposadr[0] for name in ARM_JOINTS]
        finger = model.body(robot_model().joints[FINGER_JOINTS[0]].child).geomadr[0]
        foot = model.geom(f"{props[0].name}/foot").id
        spectator = viewpoint((0.1, 0, 0.17), 0.85, 105, -20)
        super().__init__(model, ROBOT.frame_shape, finger, foot, spectator, render_mode)
        for name in FINGER_JOINTS:
            self.data.joint(name).qpos = robot_model().joints[name].lower
        self._hand, self._hue = Hand(), 0

    def _start(self) -> None:
        rng, model = self.np_random, self.model
        shoulder = Pose(*self._kinematics.shoulder[:2])
        colors = rng.permutation(list(COLORS.values()))
        for i, (body, rgb) in enumerate(zip(self._bodies, colors, strict=False)):
            is_dumbbell = body.geomnum[0] > 1
            bearing, range_m = rng.uniform(-1, 1), rng.uniform(0.65 if is_dumbbell else 1.1, 3.0)
            if i == 0:
                bearing, range_m = bearing * PROP_BEARING_RAD, rng.uniform(*PROP_RANGE_M)
                self._hue = round(180 * colorsys.rgb_to_hsv(*rgb)[0])
            if is_dumbbell:
                model.geom_rgba[model.geom_bodyid == body.id, :3] = rgb
            place = shoulder.compose(Pose(yaw=bearing)).to_parent((range_m, 0))
            self.data.mocap_pos[body.mocapid, :2] = place
            self.data.mocap_quat[body.mocapid] = world.quaternion_of(rng.uniform(0, math.tau))
        light = rng.uniform(*LIGHT)
        model.vis.headlight.ambient[:] = world.AMBIENT * light
        model.light_diffuse[0] = world.SUN_DIFFUSE * light
        sun = np.array(world.SUN_DIRECTION) / np.linalg.norm(world.SUN_DIRECTION)
        model.light_dir[0] = *Pose(yaw=rng.uniform(0, math.tau)).to_parent(sun[:2]), sun[2]
        self._hold(Hand())

    def _move(self, axis: int, direction: int) -> None:
        self._hold(self._hand.moved(axis, direction))

    def _hold(self, hand: Hand) -> None:
        self._hand = hand
        errors = self.np_random.normal(0, JOINT_ERROR_RAD, len(ARM_JOINTS))
        self.data.qpos[self._joints] = hand.joints(self._kinematics) + errors

    def _observe(self) -> Image:
        return spotlight(super()._observe(), self._hue)
