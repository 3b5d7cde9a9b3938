"""The message types of a recording: Humble's standard ones, and those below."""

import enum
import functools
from typing import Any

import numpy as np
from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from rerack_viewer import recording

# Stored recordings depend on these. If one must change, add a format version, as version_1.py does.
OWN = {
    "Belief": "FloorPose robot; Landmark[] landmarks; string held; Landmark[] doubts",
    "Decision": "uint32 state; Move move",
    "DumbbellVerdict": "string color; float64 x; float64 y; bool upright; bool placed",
    "FloorPose": "float64 x; float64 y; float64 yaw",
    "Landmark": "string label; FloorPose pose; float64 confidence; float64 sigma_m;"
    "string kind; string state; float64 width_m; float64 spot_m",
    "Move": "string color; uint8 block",
    "Progress": "builtin_interfaces/Time stamp; float64 robot_time_s; TreeRow[] rows;"
    "uint32 recoveries; string failure; string phase; Decision decision",
    "QValues": "string[] colors; uint16[] labels; uint32[] states; uint16[] actions;"
    "float64[] values; uint32 moves_tried; Move[] episode; float64 reward",
    "Surroundings": "float64 stamp_s; Belief belief; FloorPose[] route; FloorPose gripper;"
    "float64[] joints; FloorPose lidar; float64 first_angle_rad; float64 angle_step_rad;"
    "float64 range_min_m; float64 range_max_m; float32[] ranges; float64 load_width_m",
    "TreeRow": "uint16 depth; string name; string status; string feedback; string kind",
    "Verdict": "builtin_interfaces/Time stamp; bool success; string reason; uint32 collisions;"
    "DumbbellVerdict[] dumbbells",
}
# The fields of vision_msgs 4, which rosbags does not know.
VISION = {
    "BoundingBox2D": "Pose2D center; float64 size_x; float64 size_y",
    "Detection2D": "std_msgs/Header header; ObjectHypothesisWithPose[] results;"
    "BoundingBox2D bbox; string id",
    "Detection2DArray": "std_msgs/Header header; Detection2D[] detections",
    "ObjectHypothesis": "string class_id; float64 score",
    "ObjectHypothesisWithPose": "ObjectHypothesis hypothesis;geometry_msgs/PoseWithCovariance pose",
    "Point2D": "float64 x; float64 y",
    "Pose2D": "Point2D position; float64 theta",
}
TOPICS = {
    recording.TREE: "rerack_interfaces/msg/Progress",
    recording.Q_VALUES: "rerack_interfaces/msg/QValues",
    recording.SURROUNDINGS: "rerack_interfaces/msg/Surroundings",
    recording.VERDICT: "rerack_interfaces/msg/Verdict",
    recording.POSE: "geometry_msgs/msg/PoseStamped",
    recording.IMAGE: "sensor_msgs/msg/CompressedImage",
    recording.CAMERA_INFO: "sensor_msgs/msg/CameraInfo",
    recording.DETECTIONS: "vision_msgs/msg/Detection2DArray",
    "/tf": "tf2_msgs/msg/TFMessage",
    "/scan": "sensor_msgs/msg/LaserScan",
    "/joint_states": "sensor_msgs/msg/JointState",
    "/rerack/route": "nav_msgs/msg/Path",
    "/rerack/landmarks": "visualization_msgs/msg/MarkerArray",
}


@functools.cache
def typestore(**older: str) -> Any:
    """`older` gives an earlier version's fields, for each of our types that has changed since."""
    store, types = get_typestore(Stores.ROS2_HUMBLE), {}
    for package, definitions in (("rerack_interfaces", OWN | older), ("vision_msgs", VISION)):
        for name, fields in definitions.items():
            types.update(get_types_from_msg(fields.replace(";", "\n"), f"{package}/msg/{name}"))
    store.register(types)
    return store


def encode(topic: str, source: Any) -> bytes:
    """`source` is a dict or an object, as are its parts. A field that it lacks is zero or empty."""
    return bytes(typestore().serialize_cdr(_message(TOPICS[topic], source), TOPICS[topic]))


def decode(topic: str, data: bytes) -> Any:
    """A message of one of the recording's channels."""
    return typestore().deserialize_cdr(data, TOPICS[topic])


def _message(name: str, source: Any) -> Any:
    store = typestore()
    values = []
    for field, (node, detail) in store.fielddefs[name][1]:
        value = source.get(field) if isinstance(source, dict) else getattr(source, field, None)
        values.append(_value(node, detail, value))
    return store.types[name](*values)


def _value(node: Nodetype, detail: Any, value: Any) -> Any:
    if node is Nodetype.NAME:
        return _message(detail, value)
    if node is Nodetype.BASE:
        value = value.value if isinstance(value, enum.Enum) else value
        return (value or "") if detail[0] == "string" else (value or 0)
    (item_node, item), length = detail
    if value is None:
        value = [0] * length if node is Nodetype.ARRAY else []
    if item_node is Nodetype.BASE and item[0] != "string":
        return np.asarray(value, dtype=item[0])
    return [_value(item_node, item, each) for each in value]
