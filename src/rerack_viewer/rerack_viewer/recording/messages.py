"""The messages that stand for each event, and the way back for those that are split or reshaped."""

import math
from collections.abc import Iterator
from typing import Any

from rerack_core.body import Box, Detection
from rerack_core.evidence import QValues, Snapshot, Surroundings
from rerack_core.geometry import Pose
from rerack_core.mission import DumbbellVerdict, Event, Progress, Verdict
from rerack_core.props import COLORS, State
from rerack_core.records import record_of
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS, robot_model
from rerack_viewer import recording

Fields = dict[str, Any]

MAP, BASE, LIDAR, CAMERA = "map", "base_footprint", "base_scan", "camera_rgb_optical_frame"
OPTICAL = {"x": -0.5, "y": 0.5, "z": -0.5, "w": 0.5}  # z forward, x right and y down
CUBE, TEXT, DELETE_ALL = 1, 9, 3  # Marker's constants
GREY = (0.8, 0.8, 0.8)
TEXT_M = 0.2


def messages_of(event: Event, time_ns: int) -> Iterator[tuple[str, Any]]:
    """Each with its topic, ready for `encode`."""
    stamp = dict(zip(("sec", "nanosec"), divmod(time_ns, 10**9), strict=True))
    if isinstance(event, Progress):
        yield recording.TREE, {**vars(event), "stamp": stamp}
    elif isinstance(event, QValues):
        yield recording.Q_VALUES, event
    elif isinstance(event, Verdict):
        dumbbells = [{"color": color, **vars(each)} for color, each in event.dumbbells.items()]
        yield recording.VERDICT, {**vars(event), "stamp": stamp, "dumbbells": dumbbells}
    elif isinstance(event, Snapshot):
        yield from _camera(event, {"stamp": stamp, "frame_id": CAMERA})
    else:
        yield from _map(event, {"stamp": stamp, "frame_id": MAP})
        yield recording.SURROUNDINGS, {**vars(event), "stamp_s": time_ns / 1e9}


def verdict_of(message: Any) -> Verdict:
    """Read it from its message."""
    dumbbells = {each.color: record_of(each, DumbbellVerdict) for each in message.dumbbells}
    return Verdict(message.success, message.reason, message.collisions, dumbbells)


def snapshot_of(time_s: float, image: Any, camera: Any, found: Any) -> Snapshot:
    """Read it from its message."""
    detections = []
    for each in found.detections:
        centre, width, height = each.bbox.center.position, each.bbox.size_x, each.bbox.size_y
        box = Box(*map(round, (centre.x - width / 2, centre.y - height / 2, width, height)))
        guess = each.results[0].hypothesis
        detections.append(Detection(guess.class_id, guess.score, box))
    focal, _, centre_x, _, _, centre_y, *_ = camera.k.tolist()
    size = camera.width, camera.height
    return Snapshot(time_s, bytes(image.data), *size, focal, centre_x, centre_y, tuple(detections))


def _camera(frame: Snapshot, header: Fields) -> Iterator[tuple[str, Fields]]:
    focal, x, y = frame.focal, frame.centre_x, frame.centre_y
    yield (
        recording.CAMERA_INFO,
        {
            "header": header,
            "width": frame.width,
            "height": frame.height,
            "distortion_model": "plumb_bob",
            "d": [0] * 5,
            "k": [focal, 0, x, 0, focal, y, 0, 0, 1],
            "r": [1, 0, 0, 0, 1, 0, 0, 0, 1],
            "p": [focal, 0, x, 0, 0, focal, y, 0, 0, 0, 1, 0],
        },
    )
    detections = [_detection(each, header) for each in frame.detections]
    yield recording.DETECTIONS, {"header": header, "detections": detections}
    yield recording.IMAGE, {"header": header, "format": "jpeg", "data": memoryview(frame.jpeg)}


def _detection(detection: Detection, header: Fields) -> Fields:
    x, y, width, height = detection.box
    centre = {"position": {"x": x + width / 2, "y": y + height / 2}}
    return {
        "header": header,
        "results": [{"hypothesis": {"class_id": detection.label, "score": detection.confidence}}],
        "bbox": {"center": centre, "size_x": width, "size_y": height},
    }


def _map(seen: Surroundings, header: Fields) -> Iterator[tuple[str, Fields]]:
    model, robot = robot_model(), seen.belief.robot
    camera = dict(zip("xyz", model.position_of("camera_rgb_frame").tolist(), strict=True))
    frames = (
        (MAP, BASE, *_pose(robot).values()),
        (MAP, LIDAR, *_pose(seen.lidar, model.position_of(LIDAR)[2]).values()),
        (BASE, CAMERA, camera, OPTICAL),
    )
    transforms = [
        {
            "header": {**header, "frame_id": parent},
            "child_frame_id": child,
            "transform": {"translation": translation, "rotation": rotation},
        }
        for parent, child, translation, rotation in frames
    ]
    yield "/tf", {"transforms": transforms}
    yield recording.POSE, {"header": header, "pose": _pose(robot)}
    names = *ARM_JOINTS, FINGER_JOINTS[0]
    yield "/joint_states", {"header": header, "name": names, "position": seen.joints}
    poses = [{"header": header, "pose": _pose(pose)} for pose in seen.route]
    yield "/rerack/route", {"header": header, "poses": poses}
    yield "/rerack/landmarks", {"markers": list(_markers(seen, header))}
    if seen.ranges:
        yield "/scan", _scan(seen, {**header, "frame_id": LIDAR})


def _scan(seen: Surroundings, header: Fields) -> Fields:
    return {
        "header": header,
        "angle_min": seen.first_angle_rad,
        "angle_max": seen.first_angle_rad + seen.angle_step_rad * (len(seen.ranges) - 1),
        "angle_increment": seen.angle_step_rad,
        "range_min": seen.range_min_m,
        "range_max": seen.range_max_m,
        "ranges": seen.ranges,
    }


def _markers(seen: Surroundings, header: Fields) -> Iterator[Fields]:
    yield {"header": header, "action": DELETE_ALL}
    for landmark in seen.belief.landmarks:
        side, state = landmark.width_m, landmark.state
        label = landmark.label if state is State.STANDING else f"{state.value} {landmark.label}"
        color = dict(zip("rgba", (*COLORS.get(landmark.label, GREY), 0.9), strict=True))
        for kind, z, size in ((CUBE, side / 2, side), (TEXT, side + TEXT_M, TEXT_M)):
            yield {
                "header": header,
                "ns": label,
                "id": kind,
                "type": kind,
                "pose": _pose(landmark.pose, z),
                "scale": dict.fromkeys("xyz", size),
                "color": color,
                "text": label if kind == TEXT else "",
            }


def _pose(pose: Pose, z: float = 0.0) -> Fields:
    return {
        "position": {"x": pose.x, "y": pose.y, "z": z},
        "orientation": {"z": math.sin(pose.yaw / 2), "w": math.cos(pose.yaw / 2)},
    }
