from itertools import product

import cv2
import numpy as np
import pytest

import rerack_config
from rerack_core.props import LABELS
from rerack_core.tags import CELLS, tag_cells

FACE = np.float32([(0, 0), (360, 0), (360, 360), (0, 360)])


def opencv_tag(number):
    if not hasattr(cv2, "aruco"):
        pytest.skip("this OpenCV was built without aruco")
    draw = getattr(cv2.aruco, "generateImageMarker", None) or cv2.aruco.drawMarker
    return draw(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), number, CELLS) > 0


def frame_of(cells, height, squeeze=1.0, roll=0):
    """On a face whose right side is further away, blurred and noisy. The tag is in the middle."""
    face = np.pad(cells.repeat(20, 0).repeat(20, 1), 120, constant_values=True) * np.uint8(180)
    taper = 1 - 0.2 * (1 - squeeze)
    corners = 1.5 * height * np.array([(-1, -1), (1, -taper), (1, taper), (-1, 1)]) * (squeeze, 1)
    corners = corners @ cv2.getRotationMatrix2D((0, 0), roll, 1)[:, :2] + (160, 120)
    view = cv2.getPerspectiveTransform(FACE, np.float32(corners))
    grey = cv2.GaussianBlur(cv2.warpPerspective(face, view, (320, 240), borderValue=180), (3, 3), 0)
    noisy = grey + np.random.default_rng(0).integers(10, 16, grey.shape, np.uint8)
    return cv2.cvtColor(noisy, cv2.COLOR_GRAY2RGB)


def labels(detections):
    return [found.label for found in detections if found.label.isdigit()]


@pytest.mark.parametrize("label", LABELS)
def test_the_codes_are_those_of_opencv(label):
    assert np.array_equal(tag_cells(label), opencv_tag(label))


@pytest.mark.parametrize("label", LABELS)
def test_a_shipped_texture_shows_its_tag_as_high_as_a_digit(detect, label):
    [tag], [digit] = (
        detect(np.pad(cv2.imread(str(path)), ((112, 112), (192, 192), (0, 0)), "maximum"))
        for path in (rerack_config.TEXTURES / f"{kind}{label}.png" for kind in ("tag_", ""))
    )
    assert tag.label == str(label)
    assert tag.box.height == pytest.approx(digit.box.height, abs=2)


@pytest.mark.parametrize("label", LABELS)
def test_a_tag_is_read_near_and_far_slanted_and_turned(detect, label):
    for height, squeeze, (turns, roll) in product((24, 80), (1, 0.6), enumerate((0, 15, -15, 5))):
        image = frame_of(np.rot90(tag_cells(label), turns), height, squeeze, roll)
        assert labels(detect(image)) == [str(label)], (height, squeeze, roll)


def test_other_tags_are_neither_tags_nor_digits(detect):
    others = product([0, *range(10, 50)], (16, 30, 90))
    assert not [n for n, height in others if labels(detect(frame_of(opencv_tag(n), height, 0.7)))]


@pytest.mark.parametrize("label", LABELS)
def test_a_tag_behind_a_dumbbell_is_never_taken_for_another(detect, label):
    for left, top in product(range(110, 190, 10), (60, 120)):
        image = frame_of(tag_cells(label), 60)
        image[top:, left : left + 25] = (200, 5, 5)
        assert labels(detect(image)) in ([], [str(label)])
