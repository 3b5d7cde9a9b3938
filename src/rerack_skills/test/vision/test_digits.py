import sys
from itertools import product

import cv2
import numpy as np
import pytest
from PIL import Image

from rerack_core.errors import InputError, MissingPartError
from rerack_skills.vision import annotate, make_detector

DIGITS = "123456789"
READERS = ["detect", pytest.param("detect_with_easyocr", marks=pytest.mark.extra)]


def digits(detections):
    return [found.label for found in detections if found.label.isdigit()]


@pytest.mark.parametrize("font", ["DejaVuSans-Bold", "DejaVuSans", "DejaVuSerif", "DejaVuSansMono"])
def test_each_digit_is_read_from_1_to_9_metres_with_a_tight_box(detect, sign, font):
    for digit, height in product(DIGITS, (190, 60, 21)):
        image, ink = sign(digit, height, font)
        [found] = detect(image)
        assert found.label == digit
        assert found.box == pytest.approx(ink, abs=3)


@pytest.mark.parametrize("reader", READERS)
def test_lone_digits_are_read_at_three_distances_and_tilted(request, sign, reader):
    detect = request.getfixturevalue(reader)
    cases = list(product(DIGITS, (150, 60, 25), (-20, 0, 20)))
    read = [(digit, digits(detect(sign(digit, size, roll=roll)[0]))) for digit, size, roll in cases]
    assert [(digit, labels) for digit, labels in read if labels not in ([], [digit])] == []
    assert sum(labels == [digit] for digit, labels in read) >= 0.95 * len(cases)


def test_a_dim_tinted_blurred_noisy_side_face_is_read(detect, sign):
    rng = np.random.default_rng(0)
    for digit in DIGITS:
        image = cv2.GaussianBlur(sign(digit, 40, squeeze=(0.57, 1))[0], (0, 0), 1.2)
        image = image * (0.29, 0.25, 0.21) + rng.normal(0, 2, image.shape)
        assert digits(detect(image.clip(0, 255).astype(np.uint8))) == [digit]


@pytest.mark.parametrize("reader", READERS)
def test_blank_faces_letters_and_zero_are_unknown(request, sign, reader):
    detect = request.getfixturevalue(reader)
    assert [mark for mark in " 0ABDEGIJLOQSTZbg?#" if detect(sign(mark)[0])] == []


@pytest.mark.parametrize("reader", READERS)
def test_a_digit_cut_by_the_frame_is_unknown(request, sign, reader):
    detect = request.getfixturevalue(reader)
    for digit in DIGITS:
        image, _ = sign(digit)
        for part in (image[:, 316:], image[:, :324], image[230:], image[:250]):
            assert detect(part) == []


@pytest.mark.parametrize("cover", [(160, 4, 4), (4, 4, 90), (100, 100, 100), (250, 250, 250)])
def test_a_partly_hidden_digit_is_never_another_digit(detect, sign, cover):
    for digit, part, from_left in product(DIGITS, (0.2, 0.35, 0.5, 0.65), (True, False)):
        image, (x, _, width, _) = sign(digit)
        edge = x + round(width * (part if from_left else 1 - part))
        image[150:330, slice(edge - 70, edge) if from_left else slice(edge, edge + 70)] = cover
        assert digits(detect(image)) in ([], [digit]), (digit, part, from_left)


def test_slivers_and_top_faces_are_never_another_digit(detect, sign):
    views = [((squeeze, 1), 0) for squeeze in (0.1, 0.15, 0.2, 0.3)]
    views += product([(1, 0.3), (1, 0.55)], range(0, 360, 45))
    for digit, (squeeze, roll) in product(DIGITS, views):
        image, _ = sign(digit, squeeze=squeeze, roll=roll)
        assert digits(detect(image)) in ([], [digit]), (digit, squeeze, roll)


def test_a_large_picture_gives_boxes_in_its_own_pixels(detect, sign):
    image, ink = sign("4")
    [found] = detect(cv2.resize(image, None, fx=6, fy=6))
    assert found.label == "4"
    assert found.box == pytest.approx([6 * value for value in ink], abs=12)


@pytest.mark.parametrize("shape", [(1, 1), (15, 15), (17, 900), (3000, 20), (479, 641)])
def test_noise_of_any_size_holds_nothing(detect, shape):
    assert detect(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)) == []


@pytest.mark.parametrize(
    ("name", "fronts"),
    [
        ("gui_li-arditi_getting_locations_184", {"3": (239, 48), "2": (460, 78), "1": (757, 120)}),
        ("gui_dariashifrina_dumbbellvideo_51", {"1": (174, 350), "2": (478, 288), "3": (671, 250)}),
        ("gui_Tianlel_q_learning_303", {"1": (81, 132), "2": (222, 104), "3": (312, 86)}),
    ],
)
def test_the_courses_own_pictures_are_read(detect, shared_data, name, fronts):
    with Image.open(shared_data / f"course_stills/{name}.png") as picture:
        detections = detect(np.asarray(picture.convert("RGB")))
    centres = [(d.label, np.add(d.box[:2], np.divide(d.box[2:], 2))) for d in detections]
    for label, front in fronts.items():
        assert [name for name, centre in centres if np.abs(centre - front).max() < 8] == [label]
    for label, centre in centres:
        if label.isdigit():  # a side face must agree with its block's front
            assert label == min(fronts, key=lambda name: abs(fronts[name][0] - centre[0]))
    assert sorted(label for label, _ in centres if label.isalpha()) == ["blue", "green", "red"]


def test_annotating_draws_on_a_copy(detect, sign):
    image, _ = sign("7")
    before = image.copy()
    [found] = detect(image)
    changed = (annotate(image, [found]) != before).any(axis=2)
    assert (image == before).all()
    assert changed[found.box.y + found.box.height, found.box.x]
    assert not changed[:, :250].any()


def test_a_missing_easyocr_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "easyocr", None)
    with pytest.raises(MissingPartError, match=r"\.\[easyocr\]"):
        make_detector("easyocr")


def test_an_unknown_reader_is_refused():
    with pytest.raises(InputError, match="builtin or easyocr"):
        make_detector("tesseract")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ({"version": 2, "values": [0.0]}, "newer Rerack"),
        ({"version": 1, "values": [0.0]}, "not a reader's weights"),
        ({"version": 1, "values": np.array([print])}, "not a reader's weights"),
        ({"other": 1}, "not a reader's weights"),
    ],
)
def test_foreign_weights_are_refused(tmp_path, content, complaint):
    np.savez(tmp_path / "weights.npz", **content)
    with pytest.raises(InputError, match=complaint):
        make_detector(weights=tmp_path / "weights.npz")


def test_the_stem_of_a_letter_behind_a_dumbbell_is_no_1(detect, sign):
    for letter, part in product("HMNUA", (0.4, 0.5, 0.6)):
        image, (x, _, width, _) = sign(letter, font="DejaVuSerif")
        image[150:330, x - 40 : x + round(part * width)] = (160, 4, 90)
        assert digits(detect(image)) == [], (letter, part)


@pytest.mark.parametrize("color", [(110, 4, 4), (4, 4, 70)])
def test_a_digit_that_touches_a_dark_dumbbell_is_read(detect, sign, color):
    for digit in "2345689":
        image, (x, y, width, _) = sign(digit)
        image[y - 30 : y + 110, x + width : x + width + 12] = color
        assert digits(detect(cv2.GaussianBlur(image, (0, 0), 0.8))) == [digit]


def test_a_whole_digit_whose_tip_touches_the_frames_side_is_read(detect, sign):
    image, (x, _, width, _) = sign("4", font="DejaVuSans")
    assert digits(detect(image[:, : x + width])) == ["4"]


@pytest.mark.extra
def test_easyocr_takes_no_half_hidden_digit_or_slanted_z_for_another(detect_with_easyocr, sign):
    for digit, part in product("368", (0.25, 0.4)):
        image, (x, _, width, _) = sign(digit, 25, "DejaVuSans")
        image[:, : x + round(part * width)] = 200  # a block as bright as the face
        assert digits(detect_with_easyocr(image)) in ([], [digit]), (digit, part)
    assert detect_with_easyocr(sign("Z", 25, "DejaVuSerif", squeeze=(0.45, 1))[0]) == []
