"""Which of other people's drivers a real robot needs, and how each is started."""

from dataclasses import dataclass, field
from typing import Any

from rerack_bringup.doctor import apt, has_package
from rerack_core.errors import InputError, MissingPartError

NONE = "none"
CAMERA_FRAME = "camera_rgb_optical_frame"


@dataclass(frozen=True)
class Driver:
    """Another project's program for one part of the robot."""

    package: str
    entry: str  # a launch file or an executable
    settings: dict[str, Any] = field(default_factory=dict)  # its arguments or parameters
    namespace: str = ""


# Not their hardware.launch.py, which insists on a lidar's driver even with fake hardware.
BASE = Driver("turtlebot3_manipulation_bringup", "base.launch.py")
OPENCR_PACKAGE = "turtlebot3_manipulation_hardware"
_LIDAR = {"port": "/dev/ttyUSB0", "frame_id": "base_scan"}
LIDARS = {
    "LDS-01": Driver("hls_lfcd_lds_driver", "hlds_laser.launch.py", _LIDAR),
    "LDS-02": Driver("ld08_driver", "ld08.launch.py", _LIDAR),
    "LDS-03": Driver("coin_d4_driver", "single_lidar_node.launch.py"),  # on /dev/tb3_lidar
}
# As a node named "camera", each publishes under /camera.
CAMERAS = {
    "camera_ros": Driver(
        "camera_ros",
        "camera_node",
        {
            "width": 640,
            "height": 480,
            "format": "RGB888",
            "sensor_mode": "1640:1232",  # the whole sensor; the default crops it to 27 degrees
            "frame_id": CAMERA_FRAME,
        },
    ),
    "v4l2_camera": Driver(
        "v4l2_camera",
        "v4l2_camera_node",
        {"image_size": [640, 480], "output_encoding": "rgb8", "camera_frame_id": CAMERA_FRAME},
        namespace="camera",
    ),
}


def choose(argument: str, name: str, drivers: dict[str, Driver]) -> Driver | None:
    """The driver that a launch argument names. Raises InputError."""
    if name.strip().lower() == NONE:
        return None
    for known, driver in drivers.items():
        if known.lower() == name.strip().lower():
            require(driver.package, f"{argument}:={known}")
            return driver
    choices = ", ".join(drivers)
    raise InputError(
        f"{argument}:={name} names no driver. Use {choices}, or {NONE} to start your own."
    )


def require(package: str, user: str) -> None:
    """Raises MissingPartError, which names `user`, unless the package is installed."""
    if not has_package(package):
        raise MissingPartError(
            f"{user} needs {package}, which is not installed. Run '{apt(package)}'."
        )
