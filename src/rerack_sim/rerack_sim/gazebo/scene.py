"""The world's SDF: the floor, the lights, the props and the referee's instruments."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree

from rerack_core.errors import InputError
from rerack_core.geometry import Pose
from rerack_core.props import HANDLE, Part, Triple
from rerack_core.robot_model import robot_model
from rerack_core.scenario import Scenario
from rerack_sim import world
from rerack_sim.faults import BARRIER
from rerack_sim.gazebo.elements import Systems, add
from rerack_sim.gazebo.masks import MASKS
from rerack_sim.gazebo.robot import robot_urdf
from rerack_sim.world import Solid

TIME_STEP_S = 0.004
TRUTH_RATE_HZ = 2
SABOTEUR_RATE_HZ = 25
SOLE_M = 0.002
# A contact takes the lower of its two frictions, so this lets the wheels' and fingers' own apply.
GRIPPED_FRICTION = 10 * max(world.LINK_FRICTION.values())
GAMMA = 2.2
# These bring the faces in shade and in the sun to the embedded body's brightness.
AMBIENT_GAIN = 1.68
SUN_GAIN = 1.5


@dataclass(frozen=True)
class Options:
    """How a world is to run in Gazebo."""

    speed: float = 1.0  # the most simulated seconds in a second
    overview: bool = False  # a camera on the whole scene
    gui: bool = False
    fortress: bool = False
    faults: bool = False  # what the saboteur's node needs


def write_world(scenario: Scenario, folder: Path, options: Options) -> Path:
    """Write the world and its robot into `folder`, and return the file to give to Gazebo."""
    if scenario.hardware:
        raise InputError("Gazebo has only the ideal robot. Leave out 'hardware', or run embedded.")
    systems = Systems(options.fortress)
    robot_file, world_file = folder / "robot.urdf", folder / "world.sdf"
    sdf = Element("sdf", version="1.8")
    root = add(sdf, "world", "rerack", gravity=(0, 0, -9.8))
    add(root, "physics", max_step_size=TIME_STEP_S, real_time_factor=options.speed).set(
        "type", "dart"
    )
    systems.add(root, "physics")
    systems.add(root, "contact")
    systems.add(root, "sensors", render_engine="ogre2")
    if options.gui:
        systems.add(root, "scene-broadcaster")
    _add_surroundings(root, scenario.light)
    for prop in world.solids_of(scenario):
        _add_prop(root, prop, systems)
    if options.overview:
        _add_overview(root, scenario)
    robot = add(root, "include", uri=robot_file, pose=_pose(scenario.robot, 0))
    add(robot, "name").text = world.ROBOT
    urdf = robot_urdf(systems, scenario.physics.friction)
    if options.faults:
        _add_for_faults(root, urdf, systems)
    ElementTree(urdf).write(robot_file)
    ElementTree(sdf).write(world_file)
    return world_file


def _add_for_faults(root: Element, urdf: Element, systems: Systems) -> None:
    systems.add(root, "user-commands")
    for prop in (BARRIER, *MASKS.values()):
        _add_prop(root, prop, systems)
    _add_truth(add(urdf, "gazebo"), world.ROBOT, "/faults/robot", SABOTEUR_RATE_HZ, systems)


def _pose(pose: Pose, z: float, pitch: float = 0.0) -> tuple[float, ...]:
    return pose.x, pose.y, z, 0, pitch, pose.yaw


def _linear(rgb: Triple) -> tuple[float, ...]:
    """The world's colours are as a picture stores them, and Gazebo takes amounts of light."""
    return *(channel**GAMMA for channel in rgb), 1


def _grey(level: float) -> tuple[float, ...]:
    return _linear((level, level, level))


def _surface(friction: float) -> dict[str, object]:
    return {"friction": {"ode": {"mu": friction, "mu2": friction}}}


def _add_surroundings(root: Element, light: float) -> None:
    sky = _grey(min(1.0, world.SKY_GREY * light))
    ambient = _grey(min(1.0, world.AMBIENT * light * AMBIENT_GAIN))
    add(root, "scene", ambient=ambient, background=sky, shadows=False, grid=False)
    sun = add(
        root,
        "light",
        "sun",
        direction=world.SUN_DIRECTION,
        diffuse=_grey(1),
        intensity=(world.SUN_DIFFUSE * light * SUN_GAIN) ** GAMMA,
        specular=_grey(0),
        cast_shadows=False,
    )
    sun.set("type", "directional")
    link = add(add(root, "model", world.FLOOR, static=True), "link", "body")
    plane = {"plane": {"normal": (0, 0, 1), "size": (200, 200)}}
    grey = _grey(world.FLOOR_GREY)
    add(link, "collision", "plane", geometry=plane, surface=_surface(GRIPPED_FRICTION))
    add(link, "visual", "plane", geometry=plane, material={"ambient": grey, "diffuse": grey})


def _add_prop(root: Element, prop: Solid, systems: Systems) -> None:
    model = add(root, "model", prop.name, static=not prop.mass_kg, pose=_pose(prop.pose, prop.z))
    link = add(model, "link", "body")
    material: dict[str, object] = {"ambient": _linear(prop.rgb), "diffuse": _linear(prop.rgb)}
    if prop.texture:
        material["pbr"] = {"metal": {"albedo_map": prop.texture, "metalness": 0, "roughness": 1}}
    for shape in prop.parts:
        _add_shape(link, "visual", shape, prop.z, material=material)
    if not prop.mass_kg:
        for shape in prop.parts:
            _add_watched_collision(link, shape, prop.z)
        return

    add(link, "inertial", mass=prop.mass_kg, inertia=_inertia(prop, prop.mass_kg))
    # Only an unwatched sole meets the floor, so a standing dumbbell reports no contact.
    foot, *others = prop.parts
    length, width, height = foot.size
    sole = replace(foot, name="sole", size=(length, width, SOLE_M))
    _add_shape(link, "collision", sole, prop.z, surface=_surface(world.PROP_FRICTION))
    upper = replace(foot, size=(length, width, height - SOLE_M), bottom_m=SOLE_M)
    for shape in (upper, *others):
        _add_watched_collision(link, shape, prop.z)
    _add_truth(model, prop.name, "/referee/poses", TRUTH_RATE_HZ, systems)


def _add_truth(model: Element, name: str, topic: str, rate_hz: int, systems: Systems) -> None:
    systems.add(
        model,
        "odometry-publisher",
        odom_topic=topic,
        odom_publish_frequency=rate_hz,
        robot_base_frame=name,
        dimensions=3,
    )


def _add_shape(link: Element, tag: str, shape: Part, centre_m: float, **children: object) -> None:
    cylinder = {"radius": shape.size[0] / 2, "length": shape.size[2]}
    geometry = {"cylinder": cylinder} if shape.is_round else {"box": {"size": shape.size}}
    add(
        link,
        tag,
        shape.name,
        pose=_pose(Pose(), shape.middle_m - centre_m),
        geometry=geometry,
        **children,
    )


def _add_watched_collision(link: Element, shape: Part, centre_m: float) -> None:
    # A grasp reports on every step for many seconds, so it has a topic that can be thinned out.
    handle = shape.name == HANDLE
    friction = GRIPPED_FRICTION if handle else world.PROP_FRICTION
    _add_shape(link, "collision", shape, centre_m, surface=_surface(friction))
    contact = {"collision": shape.name, "topic": "/referee/grasps" if handle else "/referee/bumps"}
    add(link, "sensor", f"{shape.name}_contact", contact=contact).set("type", "contact")


def _inertia(prop: Solid, mass_kg: float) -> dict[str, float]:
    """About the prop's centre, for an even density and square shapes."""
    across = upright = 0.0
    for shape in prop.parts:
        mass = mass_kg * shape.volume_m3 / prop.volume_m3
        width, _, height = shape.size
        spread = width**2 / (16 if shape.is_round else 12)
        across += mass * (spread + height**2 / 12 + (shape.middle_m - prop.z) ** 2)
        upright += mass * 2 * spread
    return {"ixx": across, "iyy": across, "izz": upright}


def _add_overview(root: Element, scenario: Scenario) -> None:
    eye, target = world.overview_of(scenario)
    distance, yaw = Pose(*eye[:2]).polar(target[:2])
    pose = _pose(Pose(eye[0], eye[1], yaw), eye[2], math.atan2(eye[2] - target[2], distance))
    link = add(add(root, "model", "overview", static=True, pose=pose), "link", "body")
    spec = robot_model().camera
    camera = {
        "horizontal_fov": 2 * math.atan(math.tan(math.radians(45) / 2) * spec.width / spec.height),
        "image": {"width": spec.width, "height": spec.height, "anti_aliasing": 0},
        "clip": {"near": 0.1, "far": 500},
    }
    sensor = add(
        link, "sensor", "view", topic="/overview/image_raw", update_rate=spec.rate_hz, camera=camera
    )
    sensor.set("type", "camera")
