import pytest

import rerack_config
from rerack_core.errors import InputError
from rerack_core.prop_sizes import load_props
from rerack_core.props import COURSE_PROPS, PropSizes


def test_the_shipped_file_holds_the_courses_sizes():
    assert load_props(rerack_config.ROOT / "params/props.yaml") == COURSE_PROPS


def test_a_size_left_out_is_the_courses(tmp_path):
    (path := tmp_path / "props.yaml").write_text("Cube_M: 0.1\n")
    assert load_props(path) == PropSizes(cube_m=0.1).catalogue()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cube_m: 12.7", "from 0.02 to 0.2"),
        ("cube: 0.1", "unknown key"),
        ("block_m: 0.3", "digit_height_m"),
        ("spot_m: 0.3", "touch its block"),
        ("version: 2", "newer Rerack"),
    ],
)
def test_a_wrong_size_is_refused_with_its_cause(tmp_path, text, words):
    (path := tmp_path / "props.yaml").write_text(text)
    with pytest.raises(InputError, match=words):
        load_props(path)
