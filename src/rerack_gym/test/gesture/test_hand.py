import copy
import itertools
import re
import sys

import gymnasium
import numpy as np
import pytest

from rerack_core.errors import InputError, MissingPartError
from rerack_core.skill import Code, Gesture, Pick
from rerack_gym.gesture.hand import Hand
from rerack_skills.gesture.actuators import LOWER, NAMES, UPPER
from rerack_skills.gesture.keyframes import Keyframes, load_keyframes
from rerack_skills.gesture.playing import HOLD_S, STEPS, play
from rerack_skills.gesture.skill import GestureHost

SEVEN = load_keyframes()


@pytest.fixture
def hand(hand_folder):
    return Hand(hand_folder)


def edited_model(hand_folder, folder, edit):
    (folder / "assets").symlink_to(hand_folder / "assets")
    (folder / "left_hand.xml").write_text(edit((hand_folder / "left_hand.xml").read_text()))
    return folder


def test_actuators_are_found_by_name_and_have_the_models_limits(hand_folder, tmp_path):
    def reverse_actuators(xml):
        lines = re.findall(r"<position name.*/>", xml)
        return re.sub(r"<position name.*/>", lambda _: lines.pop(), xml)

    hand = Hand(edited_model(hand_folder, tmp_path, reverse_actuators))
    limits = np.array([hand.model.actuator(f"lh_A_{name}").ctrlrange for name in NAMES])
    assert limits.T.tolist() == [LOWER.tolist(), UPPER.tolist()]
    hand.step(np.eye(20)[NAMES.index("MFJ3")], 500)
    assert hand.data.joint("lh_MFJ3").qpos[0] == pytest.approx(1, abs=0.05)
    assert hand.pose.argmax() == NAMES.index("MFJ3")


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [(lambda xml: xml.replace("A_THJ1", "A_TIP"), "no actuator lh_A_THJ1"), (str.upper, "loaded")],
)
def test_another_model_is_refused(hand_folder, tmp_path, edit, complaint):
    with pytest.raises(InputError, match=r"holds no left_hand\.xml"):
        Hand(tmp_path)
    with pytest.raises(InputError, match=complaint):
        Hand(edited_model(hand_folder, tmp_path, edit))


@pytest.mark.extra
def test_the_model_comes_from_the_menagerie_package(hand_folder, tmp_path, monkeypatch):
    pytest.importorskip("mujoco_menagerie")
    monkeypatch.setenv("MENAGERIE_ROOT", str(hand_folder.parent))  # so it never downloads
    assert len(Hand().joint_names) == 24
    monkeypatch.setenv("MENAGERIE_ROOT", str(tmp_path))
    with pytest.raises(MissingPartError, match=r"MENAGERIE_ROOT.*--hand"):
        Hand()
    monkeypatch.setitem(sys.modules, "mujoco_menagerie", None)
    with pytest.raises(MissingPartError, match=r"\.\[hand\]"):
        Hand()


def test_each_sign_forms_after_each_other_with_no_finger_caught_on_the_thumb(hand):
    for first in SEVEN.signs:
        hand.reset()
        list(play(hand, SEVEN, [first], STEPS))
        formed = hand.data
        for second in SEVEN.signs:
            hand.data = copy.copy(formed)
            list(play(hand, SEVEN, [second], STEPS))
            assert np.abs(hand.pose - hand.targets).max() < 0.3, (first, second)


def test_the_signs_have_their_shapes(hand):
    def tips_after(sign):
        hand.reset()
        list(play(hand, SEVEN, [sign], STEPS))
        return np.array([hand.data.body(f"lh_{f}distal").xipos for f in ("ff", "mf", "rf", "lf")])

    rest = tips_after("rest")
    raised = {"middle finger": [1], "rock": [0, 3], "circle": [1, 2, 3], "yes": [], "drop": []}
    for sign, fingers in raised.items():
        assert np.flatnonzero(tips_after(sign)[:, 2] > rest[:, 2] - 0.02).tolist() == fingers


def test_targets_move_in_a_line_over_the_given_steps(hand):
    bend = Keyframes({"bend": 2}, np.outer([1, 0.2], np.eye(20)[8]))
    targets = [hand.targets[8] for _ in play(hand, bend, ["bend"], 4)]
    assert targets[:8] == pytest.approx([0.25, 0.5, 0.75, 1, 0.8, 0.6, 0.4, 0.2])
    assert len(targets) == 8 + round(HOLD_S / hand.step_s)


def test_the_environment_draws_the_last_action(hand_folder):
    with gymnasium.make("rerack/Gesture-v0", render_mode="rgb_array", hand=hand_folder) as env:
        env.reset(seed=0)
        open_hand = env.render()
        env.step(np.full(20, 0.4, np.float32))
        assert (env.render()[:150] < 100).sum() < (open_hand[:150] < 100).sum() / 2


def run(host, call, clock, duration_s=10):
    for time_s in itertools.islice(clock, round(duration_s / 0.04)):
        host.step(time_s)
        if call.poll():
            break
    return call.poll()


def test_the_skill_signs_in_step_with_its_clock(hand):
    host, clock = GestureHost(hand, SEVEN), itertools.count(100, 0.04)
    call = host.start(Gesture(("Middle-Finger", "rock"), steps=50))
    assert run(host, call, clock, 0.5) is None
    assert call.feedback == "signing middle finger"
    assert host.start(Gesture(("yes",))).poll().code is Code.BUSY
    assert run(host, call, clock).code is Code.OK
    assert hand.data.time == pytest.approx(2 * (0.1 + HOLD_S), abs=0.05)
    assert hand.targets == pytest.approx(SEVEN.targets("rock", 0, None))
    host.step(1e9)
    host.step(0)
    assert hand.data.time < 2


def test_a_cancel_stops_the_hand_and_frees_it(hand):
    host, clock = GestureHost(hand, SEVEN), itertools.count(0, 0.04)
    call = host.start(Gesture(("yes",)))
    run(host, call, clock, 0.2)
    call.cancel()
    pose = hand.pose
    assert run(host, call, clock).code is Code.CANCELLED
    for _ in range(25):
        host.step(next(clock))
    assert np.abs(hand.pose - pose).max() < 0.1
    assert run(host, host.start(Gesture(("rest",))), clock).code is Code.OK


def test_bad_goals_and_a_controller_out_of_range_never_move_the_hand(hand):
    host = GestureHost(hand, Keyframes({"far": 1}, np.full((1, 20), 9.0)))
    for goal in (Gesture(()), Gesture(("far", "wave")), Gesture(("far",), -1)):
        assert host.start(goal).poll().code is Code.BAD_GOAL
    assert host.start(Pick("red")).poll().code is Code.NO_SERVER
    outcome = run(host, host.start(Gesture(("far",))), itertools.count(0, 0.04))
    assert (outcome.code, "WRJ2" in outcome.message) == (Code.INTERNAL, True)
    assert not hand.targets.any()
