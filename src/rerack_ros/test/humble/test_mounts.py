import math

import pytest

pytestmark = pytest.mark.humble


def test_a_lidar_that_is_moved_and_turned_is_found_through_the_chain_of_frames(graph):
    from geometry_msgs.msg import TransformStamped
    from tf2_msgs.msg import TFMessage

    from rerack_core.robot_model import robot_model
    from rerack_ros import topics
    from rerack_ros.mounts import MountListener

    def fixed(parent, child, x, yaw):
        stamped = TransformStamped(child_frame_id=child)
        stamped.header.frame_id, stamped.transform.translation.x = parent, x
        turn = stamped.transform.rotation
        turn.z, turn.w = math.sin(yaw / 2), math.cos(yaw / 2)
        return stamped

    chain = [
        fixed("base_footprint", "plate", 0.1, math.pi / 2),
        fixed("plate", "base_scan", 0.05, 1),
    ]
    output = graph.node("urdf").create_publisher(TFMessage, "tf_static", topics.FIXED_TRANSFORMS)
    output.publish(TFMessage(transforms=chain))
    listener = MountListener(graph.node("skills"))
    mounts = graph.spin_until(lambda: listener.mounts)
    assert mounts.lidar == pytest.approx((0.1, 0.05, math.pi / 2 + 1))
    assert mounts.camera == robot_model().mounts.camera
