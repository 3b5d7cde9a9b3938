"""The robot in MuJoCo, behind the same readings and commands as the real one."""

import math

import mujoco
import numpy as np

from rerack_core.body import ArmTrajectory, Command, Detector, Image, JointStates, Readings, View
from rerack_core.geometry import Array
from rerack_core.mission import Verdict
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS, WHEEL_JOINTS, robot_model
from rerack_core.scenario import Scenario
from rerack_sim import world
from rerack_sim.base import MotorDriver, WheelOdometer
from rerack_sim.embedded.model import TIME_STEP_S, build_model
from rerack_sim.embedded.sensors import Camera, Lidar
from rerack_sim.referee import DumbbellTruth, Part, Referee

PERIOD_S = 0.04
STEPS_PER_PERIOD = round(PERIOD_S / TIME_STEP_S)
_WHEELS, _ARM, _FINGERS = slice(0, 2), slice(2, 6), slice(6, 8)  # in ACTUATORS


class EmbeddedBody:
    """Call `sense` and `act` in turn; each `act` is PERIOD_S of simulated time. Close it after."""

    def __init__(self, scenario: Scenario, detector: Detector, seed: int = 0) -> None:
        camera_rng, lidar_rng, odometry_rng = map(
            np.random.default_rng, np.random.SeedSequence(seed).spawn(3)
        )
        self._robot = robot_model()
        self._scenario = scenario
        self._detector = detector
        self._model = build_model(world.props_of(scenario), scenario.robot, scenario.light)
        self._data = mujoco.MjData(self._model)
        mujoco.mj_forward(self._model, self._data)
        self._camera = Camera(self._model, camera_rng)
        self._lidar = Lidar(self._model, lidar_rng)
        self._odometer = WheelOdometer(self._robot, odometry_rng)
        self._motors = MotorDriver(self._robot)
        self._referee = Referee(scenario)
        self._parts = [self._part_of(geom) for geom in range(self._model.ngeom)]
        self._addresses = {
            name: self._model.joint(name).qposadr[0]
            for name in (*WHEEL_JOINTS, *ARM_JOINTS, *FINGER_JOINTS)
        }
        self._arm: tuple[float, ArmTrajectory] | None = None  # and when it was sent
        self._periods = 0
        self._readings = Readings(0.0, None, None, None, None)

    def sense(self) -> Readings:
        data, last = self._data, self._readings
        time_s = data.time
        positions = {name: float(data.qpos[address]) for name, address in self._addresses.items()}
        wheels = np.array([positions[name] for name in WHEEL_JOINTS])
        scan = self._lidar.sweep(data) if self._is_due(self._robot.lidar.rate_hz) else last.scan
        view = self._look() if self._is_due(self._robot.camera.rate_hz) else last.view
        odometry = self._odometer.update(time_s, wheels)
        self._readings = Readings(time_s, odometry, scan, view, JointStates(time_s, positions))
        return self._readings

    def act(self, command: Command) -> None:
        model, data = self._model, self._data
        if command.arm is not None:
            self._arm = data.time, command.arm
        if command.gripper_m is not None:
            data.ctrl[_FINGERS] = command.gripper_m
        contacts = set()
        for controls in self._controls_for_period(command):
            data.ctrl = controls
            mujoco.mj_step(model, data)
            contacts.add(data.contact.geom.tobytes())
        # A step leaves the frames as they were before it, and the sensors need them current.
        mujoco.mj_kinematics(model, data)
        mujoco.mj_camlight(model, data)
        self._periods += 1
        pairs = np.frombuffer(b"".join(contacts), dtype=np.int32).reshape(-1, 2).tolist()
        self._referee.watch(data.time, {(self._parts[a], self._parts[b]) for a, b in pairs})

    def scene(self) -> Image:
        """The whole world, for spectators."""
        eye, target = world.overview_of(self._scenario)
        towards = target - eye
        viewpoint = mujoco.MjvCamera()
        viewpoint.lookat, viewpoint.distance = target, np.linalg.norm(towards)
        viewpoint.azimuth = math.degrees(math.atan2(towards[1], towards[0]))
        viewpoint.elevation = math.degrees(math.asin(towards[2] / viewpoint.distance))
        return self._camera.render(self._data, viewpoint)

    def verdict(self) -> Verdict:
        return self._referee.verdict({color: self._truth(color) for color in self._scenario.goal})

    def close(self) -> None:
        self._camera.close()

    def _is_due(self, rate_hz: float) -> bool:
        return self._periods % round(1 / rate_hz / PERIOD_S) == 0

    def _look(self) -> View:
        image = self._camera.capture(self._data)
        return View(self._data.time, image, self._camera.intrinsics, self._detector(image))

    def _controls_for_period(self, command: Command) -> Array:
        """A row for each physics step, from the present controls to the period's last."""
        drive, start = self._robot.drive, self._data.ctrl.copy()
        end = start.copy()
        velocity = self._motors.follow(command.linear_m_s, command.angular_rad_s, PERIOD_S)
        end[_WHEELS] = np.array(drive.wheel_speeds(*velocity)) / drive.wheel_radius_m
        if self._arm:
            sent_s, trajectory = self._arm
            end[_ARM] = trajectory.at(self._data.time + PERIOD_S - sent_s)
        shares = np.arange(1, STEPS_PER_PERIOD + 1)[:, None] / STEPS_PER_PERIOD
        return start + shares * (end - start)

    def _part_of(self, geom_id: int) -> Part:
        geom = self._model.geom(geom_id)
        if not geom.name:
            return Part(world.ROBOT, self._model.body(geom.bodyid[0]).name)
        owner, _, piece = geom.name.partition("/")
        return Part(owner, piece)

    def _truth(self, color: str) -> DumbbellTruth:
        name = world.dumbbell_name(color)
        body, first_dof = self._data.body(name), self._model.body(name).dofadr[0]
        speed = float(np.linalg.norm(self._data.qvel[first_dof : first_dof + 3]))
        tilt = math.acos(np.clip(body.xmat[8], -1, 1))
        return DumbbellTruth(float(body.xpos[0]), float(body.xpos[1]), tilt, speed)
