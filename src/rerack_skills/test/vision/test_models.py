"""Class probabilities, and other detectors plugged in."""

import numpy as np
import pytest

from rerack_core.body import Box, Detection, Intrinsics, View
from rerack_core.errors import InputError
from rerack_skills.vision import make_detector

FRAME = np.full((480, 640, 3), 128, np.uint8)


def write_yolo(path, columns, names="{0: '3', 1: '8', 2: 'cup'}"):
    """An export for 320 x 320 pixels. Its scores are scaled by the picture's first red value."""
    onnx = pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    make, floats = onnx.helper, onnx.TensorProto.FLOAT
    found = np.array(columns, np.float32).T[None]
    is_score = (np.arange(found.shape[1]) >= 4)[:, None]
    constants = {"boxes": found * ~is_score, "scores": found * is_score, "zero": np.array(0)}
    nodes = [
        make.make_node("Flatten", ["images"], ["flat"], axis=0),
        make.make_node("Gather", ["flat", "zero"], ["red"], axis=1),
        make.make_node("Mul", ["scores", "red"], ["scaled"]),
        make.make_node("Add", ["boxes", "scaled"], ["output0"]),
    ]
    graph = make.make_graph(
        nodes,
        "yolo",
        [make.make_tensor_value_info("images", floats, (1, 3, 320, 320))],
        [make.make_tensor_value_info("output0", floats, found.shape)],
        [onnx.numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    model = make.make_model(graph, ir_version=8, opset_imports=[make.make_opsetid("", 13)])
    make.set_model_props(model, {"names": names} if names else {})
    onnx.save(model, path)
    return str(path)


def test_a_sure_reading_comes_with_every_digits_probability(detect, sign):
    [found], [guess] = detect.look(sign("6")[0])
    assert list(guess.chances) == list("123456789")
    assert (guess.box, guess.chances["6"]) == (found.box, found.confidence)
    assert sum(guess.chances.values()) <= 1 + 1e-6


def test_an_unsure_reading_is_a_guess_and_no_detection(detect, sign):
    looks = []
    for hidden in range(30):
        image, (x, y, _, height) = sign("8")
        image[y - 20 : y + height + 20, x - 20 : x + hidden] = 130
        looks.append(detect.look(image))
    assert any(guesses and not detections for detections, guesses in looks)


def test_a_plain_detectors_findings_serve_as_its_guesses():
    found = Detection("4", 0.9, Box(1, 2, 3, 4))
    view = View.through(lambda _: [found], 0.0, FRAME, Intrinsics(640, 480, 500, 320, 240))
    assert [(guess.box, guess.chances) for guess in view.guesses] == [(found.box, {"4": 0.9})]


@pytest.mark.extra
def test_a_yolo_export_gives_boxes_in_the_frames_pixels(tmp_path):
    columns = [
        (100, 60, 20, 40, 0.9, 0.05, 0),
        (101, 61, 20, 40, 0.7, 0.1, 0),  # the same thing again
        (200, 100, 30, 30, 0, 0, 0.95),
        (250, 30, 10, 10, 0.6, 0.6, 0),
        (30, 200, 10, 10, 0.02, 0, 0),
    ]
    detect, image = make_detector(write_yolo(tmp_path / "m.onnx", columns)), FRAME.copy()
    image[:2, :2, 0] = 255
    [found], guesses = detect.look(image)
    assert (found.label, found.box) == ("3", (180, 80, 40, 80))
    assert [list(guess.chances.values()) for guess in guesses] == [
        pytest.approx(row) for row in ((0, 0, 0.95), (0.9, 0.05, 0), (0.5, 0.5, 0))
    ]
    assert detect.look(0 * FRAME) == ([], [])


@pytest.mark.extra
def test_an_export_that_has_chosen_its_boxes_as_yolo26_does_is_read_too(tmp_path):
    rows = [(90, 40, 110, 80, 0.9, 1), (5, 5, 25, 25, 0.01, 0), (0,) * 6, (0,) * 6]
    detect = make_detector(write_yolo(tmp_path / "m.onnx", np.transpose(rows)))
    assert detect(FRAME) == [Detection("8", pytest.approx(0.9), Box(180, 80, 40, 80))]


@pytest.mark.extra
def test_a_file_that_is_no_yolo_detector_is_refused(tmp_path):
    (tmp_path / "text.onnx").write_text("hello")
    for reader, complaint in [
        (write_yolo(tmp_path / "a.onnx", [(1,) * 7], names=""), "with class names"),
        (write_yolo(tmp_path / "b.onnx", [(1,) * 9]), "a score for each class"),
        (str(tmp_path / "text.onnx"), "not an ONNX model"),
        (str(tmp_path / "absent.onnx"), "absent.onnx"),
    ]:
        with pytest.raises(InputError, match=complaint):
            make_detector(reader)


def test_a_model_is_made_by_a_function_that_the_user_names(tmp_path, monkeypatch):
    (tmp_path / "users_model.py").write_text(
        "from rerack_core.body import Box, Guess\n"
        "def make():\n"
        "    return lambda image: [Guess(Box(5, 6, 20, 30), {'7': 0.9, '1': 0.1})]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert make_detector("users_model:make")(FRAME) == [Detection("7", 0.9, Box(5, 6, 20, 30))]
    with pytest.raises(InputError, match="users_model:other"):
        make_detector("users_model:other")
