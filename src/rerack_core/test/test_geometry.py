import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.geometry import Pose, Rectangle, front_of, wrap

metres = st.floats(-5, 5)
poses = st.builds(Pose, metres, metres, st.floats(-7, 7))
rectangles = st.builds(Rectangle, poses, st.floats(0.5, 6), st.floats(0.5, 6))


@given(poses, poses)
def test_relative_to_undoes_compose(frame, child):
    back = frame.compose(child).relative_to(frame)
    assert back.xy == pytest.approx(child.xy, abs=1e-9)
    assert wrap(back.yaw - child.yaw) == pytest.approx(0, abs=1e-9)


@given(poses, poses)
def test_points_and_poses_transform_alike(frame, child):
    assert frame.to_parent(child.xy) == pytest.approx(frame.compose(child).xy, abs=1e-9)
    assert frame.to_local(child.xy) == pytest.approx(child.relative_to(frame).xy, abs=1e-9)


def test_short_arcs_add_up_to_a_circle():
    pose = Pose()
    for _ in range(100):
        pose = pose.driven(math.pi / 100, math.pi / 100)
    assert pose.xy == pytest.approx((0, 2), abs=1e-3)


@given(rectangles, rectangles)
def test_rectangles_overlap_when_a_point_is_inside_both(a, b):
    grid = np.stack(np.meshgrid(*[np.linspace(-0.5, 0.5, 61)] * 2), axis=-1)
    deepest = b.distance(a.centre.to_parent(grid * (a.length, a.width))).min()
    assert a.overlaps(b) == b.overlaps(a)
    if deepest < -1e-6 or deepest > 0.1:
        assert a.overlaps(b) == (deepest < 0)


def test_distance_is_to_the_nearest_side_or_corner():
    box = Rectangle(Pose(1, 0, math.pi / 2), 2, 1)
    assert box.distance([(1, 0), (2, 0), (4.5, 5)]) == pytest.approx([-0.5, 0.5, 5])


@given(poses)
def test_the_front_is_the_face_that_looks_most_nearly_at_the_start(block):
    start = np.array([9.0, 7.0])
    [front] = front_of(block, start)
    assert abs(front.polar(start)[1]) <= math.pi / 4 + 1e-9
    assert wrap(front.yaw - block.yaw, math.pi / 2) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("degrees", "yaws"), [(34, [0]), (36, [0, 90]), (-50, [-90, 0])])
def test_near_a_tie_both_faces_are_fronts(degrees, yaws):
    start = Pose(yaw=math.radians(degrees)).to_parent((3, 0))
    fronts = front_of(Pose(), start, math.radians(10))
    assert [math.degrees(front.yaw) for front in fronts] == pytest.approx(yaws)
