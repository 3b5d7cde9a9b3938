"""Whether NumPy suits this ROS. Nothing is imported, since a mismatch breaks imports."""

import importlib.metadata
import os

from rerack_ros.doctor import Finding


def check_numpy() -> Finding:
    """Humble's packages work only with NumPy 1."""
    version = importlib.metadata.version("numpy")
    if os.environ.get("ROS_DISTRO") == "humble" and not version.startswith("1."):
        return Finding(
            "NumPy",
            "failed",
            f"{version} is installed, and Humble's packages are built for NumPy 1",
            "Run 'pip uninstall numpy', which leaves Ubuntu's, and then scripts/install-humble.",
        )
    return Finding("NumPy", "ok", version)
