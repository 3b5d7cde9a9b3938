"""The mission on a real TurtleBot3 with its arm. See docs/hardware.md."""

import os
import shlex
from pathlib import Path
from typing import Any

from ament_index_python import get_package_share_directory
from launch import Action, LaunchContext, LaunchDescription
from launch.actions import (
    GroupAction,
    IncludeLaunchDescription,
    RegisterEventHandler,
    SetLaunchConfiguration,
)
from launch.event_handlers import OnProcessExit
from launch_ros.actions import Node, PushRosNamespace

from rerack_bringup import drivers
from rerack_bringup.doctor import doctor_node
from rerack_bringup.graph import ONE_INTERRUPT, RosNode
from rerack_bringup.launching import Launch, argument, description, switch
from rerack_core.errors import InputError
from rerack_core.prop_sizes import load_props
from rerack_ros.doctor.checks import OPENCR
from rerack_skills.vision.color_ranges import load_color_ranges

GRIPPER = RosNode.ours("gripper", "rerack_ros.hardware.gripper_node")
STAND_INS = RosNode.ours("stand_ins", "rerack_ros.hardware.stand_ins_node")
CONTROLLERS = "ros2_control_node"
ENDING_S = 25  # for the skills to park the arm, and then for ROBOTIS's driver to fold it


def generate_launch_description() -> LaunchDescription:
    return description(
        build,
        argument("lidar", "", "LDS-01 to LDS-03, or none. By default $LDS_MODEL, or a stand-in."),
        argument(
            "camera", "", "camera_ros, v4l2_camera or none. By default the first, or a stand-in."
        ),
        switch("compressed", "false", "Read the camera's compressed frames."),
        switch("base", "true", "Start ROBOTIS's bringup for the base and the arm."),
        switch("use_fake_hardware", "false", "Use ROBOTIS's mock, and stand-ins for the sensors."),
        argument("props", "", "A file of prop sizes. The course's if left out."),
        argument("colors", "", "A file of colour ranges, from 'rerack calibrate'."),
        argument("wait", "60", "The most seconds that the doctor waits for the robot."),
        autostart="false",
    )


def build(launch: Launch) -> list[Action]:
    if launch.flag("autostart"):
        raise InputError("a real robot does not start by itself. Call /rerack/start instead.")
    if not launch["wait"].isdecimal():
        raise InputError(f"wait:={launch['wait']} will not do. Give a whole number of seconds.")
    props, colors, compressed = (
        launch.path("props"),
        launch.path("colors"),
        launch.flag("compressed"),
    )
    # Read now, so that a mistake shows before any driver starts.
    if props:
        load_props(props)
    if colors:
        load_color_ranges(colors)
    skills = {
        "props": str(props or ""),
        "colors": str(colors or ""),
        "compressed": compressed,
        "park_at_exit": True,
        # ROBOTIS's mock turns no wheel, so there only its odometry moves.
        **({} if launch.flag("use_fake_hardware") else {"imu": True}),
        "lidar": _lidar_model(launch),
    }
    doctor = doctor_node(sim_time=False, wait_s=int(launch["wait"]), compressed=compressed)
    return [
        SetLaunchConfiguration("sigterm_timeout", str(ENDING_S)),
        *(_base(launch) if launch.flag("base") else []),
        *_sensors(launch),
        launch.node(GRIPPER.under(*_after_the_skills(launch))),
        *launch.mission(doctor, sim_time=False, skills=skills),
    ]


def _lidar_model(launch: Launch) -> str:
    """$LDS_MODEL also names a lidar whose driver runs elsewhere. A stand-in has no model."""
    usual = "" if launch.flag("use_fake_hardware") else os.environ.get("LDS_MODEL", "")
    names = (name.strip().upper() for name in (launch["lidar"], usual))
    return next((name for name in names if name in drivers.LIDARS), "")


def _base(launch: Launch) -> list[Action]:
    if launch.namespace != "/":
        raise InputError(
            "ROBOTIS's bringup names its controllers absolutely, so it cannot take a namespace. "
            f"Start the base under {launch.namespace} yourself, and add base:=false."
        )
    drivers.require(drivers.BASE.package, "the robot")
    if not launch.flag("use_fake_hardware"):
        drivers.require(drivers.OPENCR_PACKAGE, "the robot")

    def on_exit(event: Any, context: LaunchContext) -> None:
        if event.process_name.startswith(CONTROLLERS) and not context.is_shutdown:
            raise RuntimeError(f"the robot's controllers have ended. {OPENCR}")

    # ROBOTIS's file reads use_fake_hardware under the same name.
    return [
        SetLaunchConfiguration("launch-prefix", shlex.join(_after_the_skills(launch))),
        SetLaunchConfiguration("launch-prefix-filter", CONTROLLERS),
        RegisterEventHandler(OnProcessExit(on_exit=on_exit)),
        _include(drivers.BASE),
    ]


def _after_the_skills(launch: Launch) -> tuple[str, ...]:
    return *ONE_INTERRUPT, "--after", str(launch.skills_lock)


def _sensors(launch: Launch) -> list[Action]:
    """Not vital: the doctor names one that fails to start, and the base stops for one that dies."""
    usual = {"lidar": os.environ.get("LDS_MODEL", ""), "camera": "camera_ros"}
    is_faked = {name: launch.flag("use_fake_hardware") and not launch[name] for name in usual}
    names = {
        name: drivers.NONE if is_faked[name] else launch[name] or usual[name] for name in usual
    }
    stand_ins = [launch.node(STAND_INS.with_parameters(**is_faked))] * any(is_faked.values())
    actions = [PushRosNamespace(launch.namespace)]
    if lidar := drivers.choose("lidar", names["lidar"], drivers.LIDARS):
        actions.append(_include(lidar))
    if camera := drivers.choose("camera", names["camera"], drivers.CAMERAS):
        place = {"name": "camera", "namespace": camera.namespace, "output": "both"}
        actions.append(
            Node(
                package=camera.package,
                executable=camera.entry,
                parameters=[camera.settings],
                **place,
            )
        )
    return [*stand_ins, GroupAction(actions)]


def _include(driver: drivers.Driver) -> Action:
    path = Path(get_package_share_directory(driver.package), "launch", driver.entry)
    return IncludeLaunchDescription(str(path), launch_arguments=driver.settings.items())
