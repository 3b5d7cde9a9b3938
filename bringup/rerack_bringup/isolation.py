"""Keeps a run on loopback, and apart from every other run."""

import fcntl
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import rerack_config
from rerack_core.errors import InputError

# Above the domains that people pick (ROBOTIS's is 30), and below the ports that Linux hands out.
DOMAINS = range(60, 100)
LOCKS = Path("/tmp")  # not TMPDIR, which two runs may not share
DDS_PROFILE = rerack_config.ROOT / "gazebo/fastdds.xml"
# Each of these would take traffic off the machine.
OUTWARD = (
    "CYCLONEDDS_URI",
    "FASTDDS_DEFAULT_PROFILES_FILE",
    "GZ_RELAY",
    "IGN_RELAY",
    "ROS_DISCOVERY_SERVER",
    "ROS_STATIC_PEERS",
)


def stay_on_loopback() -> None:
    """Sets the environment so that ROS and Gazebo reach no other machine."""
    for name in OUTWARD:
        os.environ.pop(name, None)
    os.environ.update(ROS_AUTOMATIC_DISCOVERY_RANGE="LOCALHOST")
    os.environ["FASTRTPS_DEFAULT_PROFILES_FILE"] = str(DDS_PROFILE)
    if os.environ.get("ROS_DISTRO") == "humble":  # later releases warn of this one
        os.environ["ROS_LOCALHOST_ONLY"] = "1"
    keep_gazebo_private()


def keep_gazebo_private() -> None:
    """Sets the environment so that Gazebo stays on loopback, in a partition of its own."""
    partition = f"rerack-{uuid.uuid4().hex}"
    for prefix in ("GZ", "IGN"):
        os.environ.update({f"{prefix}_IP": "127.0.0.1", f"{prefix}_PARTITION": partition})


@contextmanager
def private_graph() -> Iterator[None]:
    """Within this, the environment names a ROS domain and a Gazebo partition of our own."""
    before = dict(os.environ)
    with _claim_domain() as domain:
        try:
            stay_on_loopback()
            os.environ["ROS_DOMAIN_ID"] = str(domain)
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)


@contextmanager
def _claim_domain() -> Iterator[int]:
    """A lock on a file holds the domain, and ends with its process however that ends."""
    for domain in DOMAINS:
        path = LOCKS / f"rerack-domain-{domain}.lock"
        try:
            lock = os.open(path, os.O_RDONLY | os.O_CREAT | os.O_NOFOLLOW, 0o444)
        except OSError:  # another user's
            continue
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            continue
        try:
            yield domain
        finally:
            os.close(lock)
        return
    raise InputError(f"{len(DOMAINS)} Gazebo missions are running already. Wait for one to end.")
