"""The robot's URDF, with what Gazebo needs besides: frictions, servos and sensors."""

import math
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import rerack_config
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS, WHEEL_JOINTS, robot_model
from rerack_sim import world
from rerack_sim.gazebo.elements import Systems, add

# Stiffness and damping. Gazebo's servos act once a step, so the light wrist needs gentle ones.
ARM_GAINS = dict(
    zip(ARM_JOINTS, [(30.0, 0.4), (100.0, 0.8), (60.0, 0.35), (20.0, 0.1)], strict=True)
)
# Stands for a rotor's inertia as felt through its gearbox. Without it the servos chatter.
ROTOR_KG_M2 = 0.001
# Gazebo cannot gear the fingers together. This spring just reaches the effort limit on a handle,
# so it centres the load; with a stiffer one both fingers saturate and the load drifts sideways.
FINGER_N_M = 890.0
FINGER_DAMPING_N_S_M = 8.0
# Moved from the hand to each finger, which at its own 1 g no servo can hold steady. Damping the
# joint instead would hide most of the squeeze from the contact solver.
RACK_KG = 0.05
# A wide cylinder meets the floor at both rims and scrubs in turns; a tyre meets it once.
TREAD_M = 0.001
# The lidar samples a coarse depth picture. A level beam takes the row below the horizon, and so
# meets a dumbbell's foot, which it should clear by 5 mm. This selects the row above.
BEAM_LIFT_RAD = 0.004


def robot_urdf(systems: Systems, friction_factor: float) -> Element:
    """The robot's URDF, with Gazebo's sensors and plugins."""
    urdf = ElementTree.parse(rerack_config.ROBOT_URDF).getroot()
    for name in FINGER_JOINTS:
        _adapt_finger(urdf, name)
    for name in ARM_JOINTS:
        (inertia,) = _child_of(urdf, name).findall("inertial/inertia")
        for axis in ("ixx", "iyy", "izz"):
            inertia.set(axis, str(float(inertia.attrib[axis]) + ROTOR_KG_M2))
    for name in WHEEL_JOINTS:
        _child_of(urdf, name).findall("collision/geometry/cylinder")[0].set("length", str(TREAD_M))
    for link, usual in world.LINK_FRICTION.items():
        friction = usual * friction_factor
        add(urdf, "gazebo", mu1=friction, mu2=friction).set("reference", link)
    _add_servos(add(urdf, "gazebo"), systems)
    _add_camera(ElementTree.SubElement(urdf, "gazebo", reference="camera_rgb_frame"))
    _add_lidar(ElementTree.SubElement(urdf, "gazebo", reference="base_scan"))
    return urdf


def _child_of(urdf: Element, joint: str) -> Element:
    return urdf.findall(f"link[@name='{robot_model().joints[joint].child}']")[0]


def _adapt_finger(urdf: Element, name: str) -> None:
    (joint,), finger = urdf.findall(f"joint[@name='{name}']"), _child_of(urdf, name)
    for mimic in joint.findall("mimic"):
        joint.remove(mimic)
    hand = _child_of(urdf, ARM_JOINTS[-1])
    for link, change in ((finger, RACK_KG), (hand, -RACK_KG)):
        (mass,) = link.findall("inertial/mass")
        mass.set("value", str(float(mass.attrib["value"]) + change))
    # The mass stays where it was, and so the arm's balance.
    centre_x = float(hand.findall("inertial/origin")[0].attrib["xyz"].split()[0])
    offset_x = centre_x - robot_model().joints[name].origin[0]
    finger.findall("inertial/origin")[0].set("xyz", f"{offset_x} 0 0")


def _add_servos(model: Element, systems: Systems) -> None:
    robot = robot_model()
    left, right = WHEEL_JOINTS
    systems.add(model, "joint-state-publisher", topic="/gazebo/joint_states")
    # Only the wheels' speeds: the controllers' node applies the limits and makes the odometry.
    systems.add(
        model,
        "diff-drive",
        topic="/gazebo/drive",
        left_joint=left,
        right_joint=right,
        wheel_separation=robot.drive.wheel_separation_m,
        wheel_radius=robot.drive.wheel_radius_m,
        odom_publish_frequency=1,
    )
    arm = systems.add(model, "joint-trajectory-controller", topic="/gazebo/arm")
    for name, (stiffness, damping) in ARM_GAINS.items():
        settings = {"joint_name": name, "position_p_gain": stiffness, "velocity_p_gain": damping}
        for tag, value in settings.items():
            add(arm, tag).text = str(value)
    for name in FINGER_JOINTS:
        effort = robot.joints[name].max_effort
        systems.add(
            model,
            "joint-position-controller",
            topic="/gripper/position",
            joint_name=name,
            p_gain=FINGER_N_M,
            i_gain=0,
            d_gain=FINGER_DAMPING_N_S_M,
            cmd_min=-effort,
            cmd_max=effort,
        )


def _add_camera(link: Element) -> None:
    spec = robot_model().camera
    camera = {
        "horizontal_fov": spec.horizontal_fov_rad,
        "image": {"width": spec.width, "height": spec.height, "anti_aliasing": 0},
        "clip": {"near": 0.03, "far": 100},
        "noise": {"type": "gaussian", "mean": 0, "stddev": spec.noise},
        "optical_frame_id": "camera_rgb_optical_frame",
    }
    sensor = add(
        link, "sensor", "camera", topic="/camera/image_raw", update_rate=spec.rate_hz, camera=camera
    )
    sensor.set("type", "camera")


def _add_lidar(link: Element) -> None:
    spec = robot_model().lidar
    last_angle = math.tau * (1 - 1 / spec.beams)
    lidar = {
        "scan": {
            "horizontal": {"samples": spec.beams, "min_angle": 0, "max_angle": last_angle},
            "vertical": {"samples": 1, "min_angle": BEAM_LIFT_RAD, "max_angle": BEAM_LIFT_RAD},
        },
        "range": {
            "min": spec.range_min_m,
            "max": spec.range_max_m,
            "resolution": spec.resolution_m,
        },
        "noise": {"type": "gaussian", "mean": 0, "stddev": spec.noise_m},
    }
    sensor = add(link, "sensor", "lidar", topic="/scan", update_rate=spec.rate_hz, lidar=lidar)
    sensor.set("type", "gpu_lidar")
    for tag in ("gz_frame_id", "ignition_frame_id"):
        add(sensor, tag).text = "base_scan"
