import colorsys
import json

import numpy as np
import pytest
from PIL import Image

from rerack_cli.main import main
from rerack_skills.vision import make_detector


def scene(hue_deg, saturation=0.9, light=1.0):
    """A dumbbell in front of a grey wall, on a wooden floor."""
    image = np.full((480, 640, 3), 150.0)
    image[300:] = 190, 150, 105
    paint = 255 * np.array(colorsys.hsv_to_rgb(hue_deg / 360, saturation, 0.8))
    image[40:150, 260:380] = image[150:270, 296:344] = image[270:380, 260:380] = paint
    noise = np.random.default_rng(0).normal(0, 3, image.shape)
    return (light * image + noise).clip(0, 255).astype(np.uint8)


@pytest.fixture
def calibrate(tmp_path, capsys):
    def run(**scenes):
        for color, image in scenes.items():
            Image.fromarray(image).save(tmp_path / f"{color}.jpg")
        samples = [f"{color}={tmp_path}/{color}.jpg" for color in scenes]
        status = main(["calibrate", *samples, "-o", str(tmp_path / "colors.yaml"), "--json"])
        return status, capsys.readouterr()

    return run


def labels(detect, image):
    return [found.label for found in detect(image)]


def test_paints_that_the_shipped_ranges_miss_are_found_in_other_light(calibrate, tmp_path):
    paints = {"red": (338, 0.85), "Green": (160, 0.7), "blue": (205, 0.8)}
    for color, paint in paints.items():
        assert labels(make_detector(), scene(*paint)) != [color.lower()]
    status, output = calibrate(**{color: scene(*paint) for color, paint in paints.items()})
    assert status == 0, output.err
    assert list(json.loads(output.out)["hues"]) == ["red", "green", "blue"]
    detect = make_detector(colors=tmp_path / "colors.yaml")
    for color, paint in paints.items():
        for light in (0.6, 1.2):
            assert labels(detect, scene(*paint, light)) == [color.lower()]


def test_red_runs_through_360_and_stops_short_of_pink(calibrate, tmp_path):
    assert calibrate(red=scene(358), pink=scene(340))[0] == 0
    detect = make_detector(colors=tmp_path / "colors.yaml")
    assert [labels(detect, scene(hue)) for hue in (4, 354, 342)] == [["red"], ["red"], ["pink"]]


@pytest.mark.parametrize(
    ("scenes", "words"),
    [
        ({"blue": scene(120)}, "no blue dumbbell"),
        ({"red": scene(0, saturation=0)}, "no red dumbbell"),
        ({"red": scene(345), "pink": scene(345)}, "same hue"),
        ({"mauve": scene(300)}, "start with one of red"),
    ],
)
def test_a_wrong_picture_is_refused_and_the_old_file_kept(calibrate, tmp_path, scenes, words):
    (tmp_path / "colors.yaml").write_text("hues: {}")
    status, output = calibrate(**scenes)
    assert (status, (tmp_path / "colors.yaml").read_text()) == (2, "hues: {}")
    assert words in output.err
