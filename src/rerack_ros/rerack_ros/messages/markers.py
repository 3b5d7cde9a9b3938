"""What the robot believes, as RViz draws it."""

import array
import math
from collections.abc import Iterable, Iterator

from geometry_msgs import msg as geometry
from sensor_msgs import msg as sensor
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from rerack_core.body import View
from rerack_core.geometry import Pose
from rerack_core.props import Catalogue, Prop, State
from rerack_core.skill import Landmark
from rerack_ros.messages import stamp_of
from rerack_ros.topics import ODOM_FRAME
from rerack_skills.vision import annotate

TEXT_M = 0.2


def pose_message(pose: Pose, z: float = 0.0) -> geometry.Pose:
    """The message that carries it."""
    message = geometry.Pose()
    message.position.x, message.position.y, message.position.z = float(pose.x), float(pose.y), z
    message.orientation.z, message.orientation.w = math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)
    return message


def landmark_markers(landmarks: Iterable[Landmark], odom: Pose, props: Catalogue) -> MarkerArray:
    """`odom` is the odom frame's pose among the landmarks. They replace all earlier ones."""
    markers = [Marker(header=Header(frame_id=ODOM_FRAME), action=Marker.DELETEALL)]
    for landmark in landmarks:
        markers += _markers_of(
            props[landmark.label], landmark.state, landmark.pose.relative_to(odom)
        )
    return MarkerArray(markers=markers)


def annotated_image(view: View) -> sensor.Image:
    """The message that carries it."""
    height, width, _ = view.image.shape
    return sensor.Image(
        header=Header(stamp=stamp_of(view.stamp_s), frame_id="camera_rgb_optical_frame"),
        height=height,
        width=width,
        encoding="rgb8",
        step=3 * width,
        data=array.array("B", annotate(view.image, view.detections).tobytes()),
    )


def _markers_of(prop: Prop, state: State, pose: Pose) -> Iterator[Marker]:
    shape, width = Marker.CUBE if prop.is_destination else Marker.CYLINDER, prop.width_m
    is_standing = state is State.STANDING
    height = prop.height_m if is_standing else width
    label = prop.label if is_standing else f"{state.value} {prop.label}"
    red, green, blue = prop.appearance.rgb
    parts = (
        (shape, height / 2, (width, width, height)),
        (Marker.TEXT_VIEW_FACING, height + TEXT_M, (TEXT_M, TEXT_M, TEXT_M)),
    )
    for number, (kind, z, (length, breadth, depth)) in enumerate(parts):
        yield Marker(
            header=Header(frame_id=ODOM_FRAME),
            ns=label,
            id=number,
            type=kind,
            pose=pose_message(pose, z),
            scale=geometry.Vector3(x=length, y=breadth, z=depth),
            color=ColorRGBA(r=red, g=green, b=blue, a=0.9),
            text=label if kind == Marker.TEXT_VIEW_FACING else "",
        )
