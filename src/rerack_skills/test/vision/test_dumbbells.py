from itertools import product

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerack_core.errors import InputError
from rerack_core.props import COLORS
from rerack_skills.vision import make_detector
from rerack_skills.vision.color_ranges import DEFAULT_FILE

RED, BLUE = (160, 4, 4), (4, 4, 160)


def floor():
    return np.full((480, 640, 3), 150, np.uint8)


def with_dumbbell(image, rgb, x=300, y=180, cube=30):
    for row, inset in enumerate((0, round(0.3 * cube), 0)):
        corner = (x + cube - inset - 1, y + (row + 1) * cube - 1)
        cv2.rectangle(image, (x + inset, y + row * cube), corner, [float(v) for v in rgb], -1)
    return image


def labels(detections):
    return [found.label for found in detections]


@given(
    color=st.sampled_from(list(COLORS)),
    shade=st.floats(0.4, 0.8),
    light=st.floats(0.5, 1.3),
    cast=st.tuples(*[st.floats(0.85, 1.15)] * 3),
    cube=st.integers(8, 100),
    x=st.integers(0, 540),
)
def test_any_colour_in_any_light_is_one_tight_box(detect, color, shade, light, cast, cube, x):
    image = with_dumbbell(floor(), 255 * shade * np.array(COLORS[color]), x, 100 + x % 7, cube)
    image = cv2.transform(cv2.GaussianBlur(image, (0, 0), 0.8), light * np.diag(cast))
    [found] = detect(image)
    assert found.label == color
    assert found.box == pytest.approx((x, 100 + x % 7, cube, 3 * cube), abs=4)


@pytest.mark.parametrize(("hue", "light"), list(product((2, 177), (0.5, 1.3))))
def test_red_lies_at_both_ends_of_the_hue_scale(detect, hue, light):
    rgb = cv2.cvtColor(np.uint8([[[hue, 240, 180]]]), cv2.COLOR_HSV2RGB)[0, 0]
    assert labels(detect(cv2.convertScaleAbs(with_dumbbell(floor(), rgb), alpha=light))) == ["red"]


def test_the_2022_courses_pink_is_pink(detect):
    assert labels(detect(with_dumbbell(floor(), 255 * np.array((0.618, 0.001, 0.372))))) == ["pink"]


@pytest.mark.parametrize("tint", [(150, 150, 150), (170, 130, 110), (40, 50, 65), (3, 0, 0)])
def test_a_tinted_floor_with_speckle_and_lines_is_nothing(detect, tint):
    image = floor()
    image[240:] = tint
    image[np.random.default_rng(0).random((480, 640)) < 0.02] = RED
    cv2.line(image, (0, 400), (640, 300), BLUE, 2)
    assert detect(image) == []


@pytest.mark.parametrize(
    ("x", "y", "cube"), [(-45, 100, 60), (610, 100, 120), (120, -560, 400), (-20, -1200, 700)]
)
def test_a_dumbbell_cut_by_the_frame_or_filling_it_is_one_dumbbell(detect, x, y, cube):
    image = with_dumbbell(floor(), RED, x, y, cube)
    [found] = detect(image)
    assert found.label == "red"
    assert found.box == pytest.approx(cv2.boundingRect(cv2.inRange(image, RED, RED)), abs=2)


def test_a_dumbbell_split_by_a_nearer_one_is_one_dumbbell(detect):
    image = with_dumbbell(with_dumbbell(floor(), RED, 250, 190, 100), BLUE, 220, 60, 160)
    assert sorted(labels(detect(cv2.GaussianBlur(image, (0, 0), 1.2)))) == ["blue", "red"]


def test_a_half_hidden_dumbbells_box_takes_in_the_thin_strip_that_shows(detect):
    image = with_dumbbell(floor(), RED, 300, 180, 14)
    image[198:260, 304:360] = BLUE
    [red] = [found for found in detect(image) if found.label == "red"]
    assert red.box == pytest.approx((300, 180, 14, 42), abs=2)


def test_two_of_one_colour_are_two(detect):
    assert labels(detect(with_dumbbell(with_dumbbell(floor(), RED), RED, x=420))) == ["red", "red"]


def test_the_colour_file_decides(detect, tmp_path):
    orange = with_dumbbell(floor(), (200, 100, 0))
    file = tmp_path / "colors.yaml"
    file.write_text(DEFAULT_FILE.read_text().replace("[346, 16]", "[346, 36]"))
    assert detect(orange) == []
    assert labels(make_detector(colors=file)(orange)) == ["red"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[346, 16]", "[346, 50]", r"line 7 \(hues.yellow\): overlaps the range of red"),
        ("red:", "orange:", "unknown key 'orange'"),
        ("saturation: 0.6", "saturation: 150", "from 0 to 1"),
        ("version: 1", "version: 2", "newer Rerack"),
    ],
)
def test_a_bad_colour_file_is_explained(tmp_path, old, new, complaint):
    file = tmp_path / "colors.yaml"
    file.write_text(DEFAULT_FILE.read_text().replace(old, new))
    with pytest.raises(InputError, match=complaint):
        make_detector(colors=file)
