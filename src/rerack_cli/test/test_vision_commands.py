import shutil
import sys
from pathlib import Path

import matplotlib
import pytest
from PIL import Image

import rerack_config
from rerack_bench.see import peers
from rerack_bench.see.scoring import judge
from rerack_bench.see.truth import Sight
from rerack_cli.main import main
from rerack_core.body import Box, Detection

FONT = Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans-Bold.ttf"
THREE, SEVEN = rerack_config.TEXTURES / "3.png", rerack_config.TEXTURES / "7.png"


def test_see_reports_each_image_in_order(rerack, tmp_path):
    status, result = rerack("see", SEVEN, THREE)
    assert status == 0
    assert [image["path"] for image in result["images"]] == [str(SEVEN), str(THREE)]
    [found] = result["images"][1]["detections"]
    assert found["label"] == "3"
    assert 0.8 <= found["confidence"] <= 1
    assert found["box"][1::2] == pytest.approx([71, 114], abs=2)
    assert "time_ms" in result["images"][1]
    assert list(tmp_path.iterdir()) == []


def test_see_prints_a_line_for_each_detection(capsys):
    assert main(["see", str(THREE)]) == 0
    assert capsys.readouterr().out.splitlines()[1].split()[0] == "3"


def test_annotated_copies_replace_no_input_and_no_other_copy(rerack, tmp_path):
    (tmp_path / "more").mkdir()
    inputs = [shutil.copy(THREE, name) for name in ("a.png", "a.seen.png", "more/a.png")]
    _, result = rerack("see", *inputs, "--save", ".")
    copies = {image["annotated"] for image in result["images"]}
    assert len(copies - set(inputs)) == 3
    assert all(Path(name).read_bytes() == THREE.read_bytes() for name in inputs)
    for name in copies:
        with Image.open(name) as copy:
            assert (255, 140, 0) in {color for _, color in copy.getcolors(65536)}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("see", "absent.png"), "absent.png: No such file"),
        (("see", FONT), "not a picture"),
        (("see", THREE, "--weights", THREE), "not a reader's weights"),
        (("see", THREE, "--save", THREE), "Name another with --save"),
        (("bench", "see", "--font", THREE), "Name a TrueType"),
    ],
)
def test_bad_input_gets_one_message(rerack, words, complaint):
    status, message = rerack(*words)
    assert status == 2
    assert complaint in message
    assert message.count("\n") == 1


def test_training_without_torch_names_the_extra(rerack, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "rerack_gym.digits.fit", raising=False)
    status, message = rerack("train", "digits")
    assert status == 2
    assert ".[train]" in message


@pytest.mark.extra
def test_see_uses_the_weights_that_training_wrote(rerack):
    pytest.importorskip("torch")
    assert rerack("train", "digits", "--font", FONT, "--examples", 1000, "--epochs", 1)[0] == 0
    status, result = rerack("see", THREE, "--weights", "digits.npz")
    assert status == 0
    assert result["images"][0]["detections"] == []  # seven steps leave it unsure


def test_rendered_frames_are_read_and_a_blind_peer_scores_nothing(rerack, monkeypatch):
    for name in peers.PEERS:
        monkeypatch.setitem(peers.PEERS, name, lambda: lambda image: [])
    status, result = rerack("bench", "see", "--font", FONT, "--frames", 30, "--peer-frames", 6)
    assert status == 0
    assert result["wrong"] == 0
    for kind in ("digits", "dumbbells"):
        assert result[f"{kind}_found"] >= 0.95 * result[kind] > 20
    peer = result["peers"]["easyocr"]
    assert (peer["frames"], peer["digits_found"]) == (6, 0)
    assert peer["digits"] > 0


def test_the_score_counts_misreadings_doubles_phantoms_and_loose_boxes():
    here, there = Box(0, 0, 10, 10), Box(50, 0, 10, 10)
    three, hidden = Sight("3", here, readable=True), Sight("8", there, readable=False)
    right, misread, phantom = (
        Detection("3", 1, here),
        Detection("8", 1, here),
        Detection("3", 1, there),
    )
    assert judge([right, Detection("8", 1, there)], [three, hidden], 0.5) == ([three], [], [])
    assert judge([misread, phantom], [three, hidden], 0.5) == ([], [three], [misread, phantom])
    assert judge([right, right], [three], 0.5) == ([three], [], [right])
    assert judge([Detection("3", 1, Box(0, 0, 10, 3))], [three], 0.5) == ([], [three], [])
