import av
import pytest


@pytest.mark.extra
def test_a_trained_policy_is_scored_filmed_and_tied_to_its_task(rerack, tmp_path):
    pytest.importorskip("torch")
    status, trained = rerack("train", "reach", "--episodes", 12, "-o", "p.npz")
    assert (status, trained["accuracy_at_100"], trained["greedy_success"]) == (0, None, 1)
    assert trained["accuracy"] > 0.7
    assert (tmp_path / trained["run_dir"] / "curve.png").exists()

    status, scored = rerack("eval", "reach", "--policy", "p.npz", "--video", "p.mp4")
    assert (status, scored["greedy_success"], scored["touch"]) == (0, 1, "any")
    with av.open(str(tmp_path / "p.mp4")) as video:
        assert video.streams.video[0].frames > scored["mean_frames"]

    status, complaint = rerack("eval", "reach", "--policy", "p.npz", "--touch", "gripper")
    assert status == 2
    assert "p.npz: a policy for the original arm, touch any" in complaint


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("eval reach --control velocity", "no policy is shipped"),
        ("eval reach --policy missing.npz", "missing.npz"),
        ("eval reach --skill --hide-prop", "Give it only"),
        ("train reach --arm openmanipulator --prop fixed", "has one task"),
        ("train reach --arm openmanipulator --learner original", "only the original arm"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(rerack, words, complaint):
    status, message = rerack(*words.split())
    assert status == 2
    assert complaint in message
