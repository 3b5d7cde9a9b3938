"""The mission's start, through a restart of the skills."""

import pytest

from rerack_core.body import JointStates, Odometry, Readings
from rerack_core.geometry import Pose
from rerack_core.robot_model import ARM_JOINTS, FINGER_JOINTS
from rerack_core.skill import Perceive
from rerack_skills.host import SkillHost

pytestmark = pytest.mark.ros

JOINTS = JointStates(0.0, dict.fromkeys((*ARM_JOINTS, *FINGER_JOINTS), 0.0))


def test_restarted_skills_take_back_the_start_that_the_tree_has_kept(graph):
    from rerack_ros import topics
    from rerack_ros.origin import SharedOrigin, keep_origin

    def skills_at(pose, name):
        host, node = SkillHost(origin=None), graph.node(name)
        SharedOrigin(node, host)
        return (
            host,
            node,
            lambda: host.step(Readings(0.0, Odometry(0.0, pose, 0, 0), None, None, JOINTS)),
        )

    tree, start = graph.node("tree"), Pose(3, 1, 0.5)
    keep_origin(tree)
    first, node, step = skills_at(start, "first")
    first.start(Perceive())
    step()
    graph.spin_until(lambda: tree.count_publishers(topics.KEPT_ORIGIN))
    graph.executor.remove_node(node)

    second, _, step = skills_at(start.compose(Pose(-2, 2.5, 1)), "second")
    step()
    assert second.belief.robot == pytest.approx(Pose())
    graph.spin_until(lambda: step() and second.belief.robot == pytest.approx(Pose(-2, 2.5, 1)))
