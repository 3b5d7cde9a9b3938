import math

import gymnasium
import numpy as np
import pytest

from rerack_gym.reach.env import ReachEnv
from rerack_gym.reach.manipulator import ManipulatorReachEnv
from rerack_gym.reach.rules import box_gap

SHOULDER_DOWN, SHOULDER_UP, ELBOW_DOWN, ELBOW_UP, NOTHING = 0, 1, 2, 3, 4
TO_THE_FOREARM = [ELBOW_DOWN] + [SHOULDER_DOWN] * 10
TO_THE_GRIPPER = [ELBOW_DOWN] * 5 + [SHOULDER_DOWN] * 8


def play(env, actions):
    env.reset(seed=0)
    return [env.step(action)[1:] for action in actions]


def is_colorful(frame):
    return np.ptp(frame, axis=2) > 10


@pytest.mark.parametrize(
    ("touch", "actions", "reward", "ending"),
    [
        ("any", TO_THE_FOREARM, 0.2, "win"),
        ("gripper", TO_THE_FOREARM, 0.1, "wrong part"),
        ("gripper", TO_THE_GRIPPER, 0.2, "win"),
        ("any", [ELBOW_DOWN] * 10 + [SHOULDER_DOWN] * 6, -0.1, "floor"),
        ("any", [NOTHING] * 100, -0.1, "timeout"),
    ],
)
def test_an_episode_ends_and_pays_by_the_originals_rules(touch, actions, reward, ending):
    with ReachEnv(touch) as env:
        *before, last = play(env, actions)
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)
    assert not any(terminated or truncated for _, terminated, truncated, _ in before)
    info = {"ending": ending, "is_success": ending == "win"}
    assert last == (reward, ending != "timeout", ending == "timeout", info)


def test_a_move_pays_the_smoothed_approach():
    def gap_m(shoulder):
        lean = shoulder + 0.25
        x = 0.71 * math.sin(shoulder) + 0.795 * math.sin(lean) + 0.005 * math.cos(lean)
        z = 0.3 + 0.71 * math.cos(shoulder) + 0.725 * math.cos(lean) - 0.005 * math.sin(lean)
        return math.hypot(1.1 - x, z - 0.15)

    with ReachEnv() as env:
        rewards = [step[0] for step in play(env, [SHOULDER_DOWN, NOTHING])]
    first = 0.7 * (gap_m(0) - gap_m(0.15))
    assert rewards == pytest.approx([first, 0.3 * first])


def test_the_gap_between_boxes_is_that_of_their_nearest_points():
    rng = np.random.default_rng(0)
    for _ in range(200):
        a, b = np.sort(rng.normal(size=(2, 2, 3)), axis=1)
        in_a = b[0].clip(*a)
        assert box_gap(a, b) == box_gap(b, a) == pytest.approx(math.dist(in_a, in_a.clip(*b)))


def test_joints_stop_at_their_limits_and_the_base_turns_only_for_a_random_prop():
    with ReachEnv() as env:
        play(env, [SHOULDER_UP] * 7 + [ELBOW_DOWN] * 13 + [4, 4, 5])
        assert env.data.qpos == pytest.approx([0, -0.75, 2.0])
    with ReachEnv(prop="random") as env:
        play(env, [0, 0, 3, 4])
        assert env.data.qpos == pytest.approx([0.3, -0.15, 0.4])


def test_in_velocity_mode_a_joint_keeps_its_capped_speed_until_a_limit():
    with ReachEnv(control="velocity") as env:
        play(env, [SHOULDER_DOWN] * 3 + [NOTHING])
        assert env.data.qpos == pytest.approx([0, 0.1 + 0.2 + 0.2 + 0.2, 0.25])
        play(env, [SHOULDER_UP] * 5 + [SHOULDER_DOWN])
        assert env.data.qpos == pytest.approx([0, -0.65, 0.25])


def test_random_props_fill_their_sector_and_are_all_in_view():
    with ReachEnv(prop="random") as env:
        places = []
        for seed in range(200):
            assert is_colorful(env.reset(seed=seed)[0]).any()
            places.append(complex(*env.data.mocap_pos[0, :2]))
    for values, limits in ((np.abs(places), (0.8, 1.4)), (np.angle(places), (-0.75, 1.0))):
        assert limits[0] <= values.min() < limits[0] + 0.04
        assert limits[1] - 0.04 < values.max() <= limits[1]


def test_a_hidden_prop_leaves_no_trace_in_the_frame_and_can_still_be_touched():
    with ReachEnv(prop="random") as env:
        env.hide_prop()
        assert (env.reset(seed=1)[0] == env.reset(seed=2)[0]).all()
    with ReachEnv() as env:
        env.hide_prop()
        assert play(env, TO_THE_FOREARM)[-1][3]["is_success"]


@pytest.mark.parametrize("kind", [ReachEnv, ManipulatorReachEnv])
def test_the_picture_shows_the_scene_and_leaves_the_frames_as_they_were(kind):
    with kind(render_mode="rgb_array") as env:
        frame, _ = env.reset(seed=0)
        picture = env.render()
        assert is_colorful(picture[:, :512]).any()
        scale = len(picture) // len(frame)
        assert (picture[::scale, 512::scale] == frame).all()
        assert (env.reset(seed=0)[0] == frame).all()


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="touch is any or gripper, not 'elbow'"):
        ReachEnv("elbow")
    with ReachEnv() as env, pytest.raises(ValueError, match="6 is no action"):
        play(env, [6])
