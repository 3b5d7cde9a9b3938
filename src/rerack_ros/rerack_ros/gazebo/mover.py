"""Sets the pose of a model in Gazebo, through ros_gz_bridge or Gazebo's own Python bindings."""

from collections.abc import Callable

from rclpy.node import Node

from rerack_core.props import Triple
from rerack_ros.gazebo.table import SET_POSE
from rerack_sim.world import Quaternion

Mover = Callable[[str, Triple, Quaternion], None]

TIMEOUT_S = 10


def bridged_mover(node: Node) -> Mover:
    """Through ros_gz_bridge's service."""
    from ros_gz_interfaces.srv import SetEntityPose

    client = node.create_client(SetEntityPose, SET_POSE)

    def move(name: str, position: Triple, quaternion: Quaternion) -> None:
        if not client.wait_for_service(TIMEOUT_S):
            raise RuntimeError(f"no {SET_POSE}: faults need ros_gz_bridge 0.244.17 or later")
        request = SetEntityPose.Request()
        request.entity.name = name
        at, turned = request.pose.position, request.pose.orientation
        at.x, at.y, at.z = map(float, position)
        turned.w, turned.x, turned.y, turned.z = map(float, quaternion)
        client.call_async(request)

    return move


def direct_mover() -> Mover:
    """Through Gazebo's Python bindings."""
    from gz import transport14
    from gz.msgs11.boolean_pb2 import Boolean
    from gz.msgs11.pose_pb2 import Pose

    gazebo = transport14.Node()

    def move(name: str, position: Triple, quaternion: Quaternion) -> None:
        request = Pose(
            name=name,
            position=dict(zip("xyz", position, strict=True)),
            orientation=dict(zip("wxyz", quaternion, strict=True)),
        )
        answered, _ = gazebo.request(SET_POSE, request, Pose, Boolean, TIMEOUT_S * 1000)
        if not answered:
            raise RuntimeError(f"Gazebo did not move {name} within {TIMEOUT_S} s")

    return move
