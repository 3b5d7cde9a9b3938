"""The topic table, in ros_gz_bridge's format."""

from dataclasses import dataclass
from pathlib import Path

import yaml

import rerack_config

TOPIC_TABLE = rerack_config.ROOT / "gazebo/topics.yaml"
# The table has no place for services.
SET_POSE = "/world/rerack/set_pose"


@dataclass(frozen=True)
class Route:
    """One topic, and the way that it goes."""

    ros_topic: str
    gz_topic: str
    ros_type: str
    gz_type: str
    to_ros: bool
    max_rate_hz: float | None


def read_routes(path: Path = TOPIC_TABLE) -> list[Route]:
    """Every row of a table."""
    return [
        Route(
            ros_topic=row.get("topic_name") or row["ros_topic_name"],
            gz_topic=row.get("topic_name") or row["gz_topic_name"],
            ros_type=row["ros_type_name"],
            gz_type=row["gz_type_name"],
            to_ros={"GZ_TO_ROS": True, "ROS_TO_GZ": False}[row["direction"]],
            max_rate_hz=row.get("max_rate_hz"),
        )
        for row in yaml.safe_load(path.read_bytes())
    ]


class Throttle:
    """Passes the first step of each period, with all the messages that bear that step's stamp."""

    def __init__(self, rate_hz: float) -> None:
        self._period_ns = round(1e9 / rate_hz)
        self._passed_ns = -1

    def passes(self, stamp_ns: int) -> bool:
        if stamp_ns // self._period_ns != self._passed_ns // self._period_ns:
            self._passed_ns = stamp_ns
        return stamp_ns == self._passed_ns
