"""Builds the MuJoCo model from the robot's URDF and a world's props."""

import math
from collections.abc import Iterable
from xml.etree import ElementTree

import mujoco
import numpy as np
from PIL import Image

import rerack_config
from rerack_core.geometry import Pose
from rerack_core.hardware import Hardware
from rerack_core.props import DUMBBELL_MASS_KG
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS, WHEEL_JOINTS, robot_model
from rerack_sim import world
from rerack_sim.world import Solid

TIME_STEP_S = 0.004
BLACKEST_INK = 16  # the camera takes pure black for the sky
FINGER_N_M = 10_000.0  # so stiff that, as on the robot, the limit on force decides
CAMERA = "camera"
ACTUATORS = (*WHEEL_JOINTS, *ARM_JOINTS, *FINGER_JOINTS)
WHEELS, ARM, FINGERS = slice(0, 2), slice(2, 6), slice(6, 8)  # in ACTUATORS
STIFFEST_N_M_RAD = 400.0  # that the time step allows, at which the shoulder sags by 0.2 degrees


def build_model(
    props: Iterable[Solid], robot: Pose, light: float = 1.0, friction: float = 1.0
) -> mujoco.MjModel:
    """The robot among these props, as a MuJoCo model."""
    spec = _robot_spec(friction)
    base = spec.body("base_footprint")
    base.pos, base.quat = (robot.x, robot.y, 0), world.quaternion_of(robot.yaw)
    base.add_freejoint()
    _add_servos(spec)
    _set_physics(spec.option)
    _add_surroundings(spec, light)
    for prop in props:
        _add_prop(spec, prop)
    return spec.compile()


def give_traits(model: mujoco.MjModel, hardware: Hardware) -> None:
    """Soften the arm's servos until the shoulder sags as stated, and tilt the camera."""
    data, elbow = mujoco.MjData(model), model.joint(ARM_JOINTS[2])
    forward_m, _, up_m = model.body(elbow.bodyid[0]).pos
    level_rad = math.atan2(up_m, forward_m)
    data.joint(ARM_JOINTS[1]).qpos, data.joint(elbow.id).qpos = level_rad, -level_rad
    mujoco.mj_forward(model, data)
    shoulder = data.joint(ARM_JOINTS[1])
    lever_m = math.dist(data.body("end_effector_link").xpos[:2], shoulder.xanchor[:2])
    torque = abs(shoulder.qfrc_bias[0]) - DUMBBELL_MASS_KG * model.opt.gravity[2] * lever_m
    stiffness = torque / max(math.radians(hardware.sag_deg), torque / STIFFEST_N_M_RAD)
    model.actuator_gainprm[ARM, 0], model.actuator_biasprm[ARM, 1] = stiffness, -stiffness

    # MuJoCo's cameras have x to the right and y up.
    tilt = np.radians([-hardware.camera_pitch_deg, hardware.camera_yaw_deg, 0])
    mujoco.mju_quatIntegrate(model.camera(CAMERA).quat, tilt, 1)


def _set_physics(option: mujoco.MjOption) -> None:
    option.timestep, option.gravity = TIME_STEP_S, (0, 0, -9.8)
    option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP  # a dumbbell at rest then costs nothing
    # With the defaults for these three, a grasped handle creeps out of the fingers.
    option.cone, option.impratio, option.noslip_iterations = mujoco.mjtCone.mjCONE_ELLIPTIC, 10, 2


def _add_surroundings(spec: mujoco.MjSpec, light: float) -> None:
    def grey(level: float) -> tuple[float, float, float]:
        return level, level, level

    spec.stat.extent = 1.0  # the unit of the clipping distances
    spec.visual.map.znear, spec.visual.map.zfar = 0.03, 100
    # Without a GPU, drawing is most of a mission's cost.
    quality = spec.visual.quality
    quality.offsamples, quality.shadowsize = 0, 0
    quality.numquads, quality.numstacks, quality.numslices = 1, 4, 20
    headlight = spec.visual.headlight
    headlight.ambient = grey(world.AMBIENT * light)
    headlight.diffuse = headlight.specular = grey(0)
    spec.worldbody.add_light(
        type=mujoco.mjtLightType.mjLIGHT_DIRECTIONAL,
        dir=world.SUN_DIRECTION,
        diffuse=grey(world.SUN_DIFFUSE * light),
        specular=grey(0),
        castshadow=False,
    )
    sky = spec.add_texture(name="sky", type=mujoco.mjtTexture.mjTEXTURE_SKYBOX, width=8, height=48)
    sky.builtin = mujoco.mjtBuiltin.mjBUILTIN_FLAT
    sky.rgb1 = sky.rgb2 = grey(min(1.0, world.SKY_GREY * light))
    floor = spec.worldbody.add_geom(name=world.FLOOR, type=mujoco.mjtGeom.mjGEOM_PLANE)
    floor.size, floor.rgba = (100, 100, 200), (*grey(world.FLOOR_GREY), 1)
    floor.friction[0], floor.conaffinity = world.PROP_FRICTION, 3


def _robot_spec(friction: float) -> mujoco.MjSpec:
    urdf = ElementTree.parse(rerack_config.ROBOT_URDF).getroot()
    options = ElementTree.SubElement(urdf, "mujoco")
    ElementTree.SubElement(options, "compiler", fusestatic="false", discardvisual="false")
    # Each finger gets a servo, and _add_servos ties them, whether or not MuJoCo reads <mimic>.
    for joint in urdf.findall("joint[mimic]"):
        joint.remove(joint.findall("mimic")[0])
    spec = mujoco.MjSpec.from_string(ElementTree.tostring(urdf, encoding="unicode"))

    for body in spec.bodies:
        for geom in body.geoms:
            if geom.contype:
                _set_up_collision(geom, body.name, friction)
    camera = robot_model().camera
    spec.body("camera_rgb_optical_frame").add_camera(
        name=CAMERA,
        quat=(0, 1, 0, 0),  # MuJoCo's cameras look along -z
        fovy=math.degrees(2 * math.atan(camera.height / 2 / camera.focal_px)),
    )
    return spec


def _set_up_collision(geom: mujoco.MjsGeom, link: str, friction: float) -> None:
    geom.group = 3  # drawn by its visual twin
    geom.solref = (2 * TIME_STEP_S, 1)  # softer wheels sink, and the lidar clears a cube by 5 mm
    geom.contype, geom.conaffinity = 2, 0  # touches the world, and not the robot
    if link in world.LINK_FRICTION:
        geom.friction[0], geom.priority = world.LINK_FRICTION[link] * friction, 1
    if link.startswith("wheel"):
        # A cylinder meets the floor at both rims and scrubs in turns; a tyre meets it once.
        radius, half_width, _ = geom.size
        geom.type, geom.size = mujoco.mjtGeom.mjGEOM_ELLIPSOID, (radius, radius, half_width)


def _add_servos(spec: mujoco.MjSpec) -> None:
    for name in ACTUATORS:
        servo = spec.add_actuator(name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
        # Armature is the rotor's inertia as felt through the gearbox.
        if name in WHEEL_JOINTS:
            spec.joint(name).armature = 0.002
            servo.set_to_velocity(kv=1.0)
            continue
        spec.joint(name).armature = 0.005 if name in ARM_JOINTS else 0.1
        joint = robot_model().joints[name]
        kp, kv = (100.0, 1.0) if name in ARM_JOINTS else (FINGER_N_M, 0.0)
        servo.set_to_position(kp=kp, kv=kv)
        servo.forcerange = (-joint.max_effort, joint.max_effort)
        if name in FINGER_JOINTS:  # at its top speed, a motor has no force left
            damping = np.array(spec.joint(name).damping)
            damping.flat[0] = joint.max_effort / joint.max_speed
            spec.joint(name).damping = damping[()]
    rack = spec.add_equality(type=mujoco.mjtEq.mjEQ_JOINT, objtype=mujoco.mjtObj.mjOBJ_JOINT)
    rack.name1, rack.name2 = FINGER_JOINTS
    rack.data[:5] = (0, 1, 0, 0, 0)


def _add_prop(spec: mujoco.MjSpec, prop: Solid) -> None:
    position = (prop.pose.x, prop.pose.y, prop.z)
    body = spec.worldbody.add_body(
        name=prop.name, pos=position, quat=world.quaternion_of(prop.pose.yaw)
    )
    if prop.mass_kg:
        body.add_freejoint()
    else:
        body.mocap = True  # fixed for the physics, though a fault may move it
    for shape in prop.parts:
        offset = (0, 0, shape.middle_m - prop.z)
        geom = body.add_geom(name=f"{prop.name}/{shape.name}", pos=offset, conaffinity=3)
        geom.rgba, geom.friction[0] = (*prop.rgb, 1), world.PROP_FRICTION
        half = np.array(shape.size) / 2
        if shape.is_round:
            geom.type, geom.size = mujoco.mjtGeom.mjGEOM_CYLINDER, (half[0], half[2], 0)
        else:
            geom.type, geom.size = mujoco.mjtGeom.mjGEOM_BOX, half
        if prop.mass_kg:
            geom.density = prop.mass_kg / prop.volume_m3
        if prop.texture:
            geom.material = _add_material(spec, prop)
            geom.quat = (1, 1, 0, 0)  # a cube map's pictures stand upright along y


def _add_material(spec: mujoco.MjSpec, prop: Solid) -> str:
    with Image.open(str(prop.texture)) as face:
        texture = spec.add_texture(name=prop.name, type=mujoco.mjtTexture.mjTEXTURE_CUBE)
        texture.width, texture.height, texture.nchannel = face.width, face.height, 3
        texture.data = np.array(face.convert("RGB")).clip(BLACKEST_INK).tobytes()
    material = spec.add_material(name=prop.name)
    material.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = prop.name
    return prop.name
