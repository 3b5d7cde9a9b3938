import pytest

from rerack_core.errors import InputError
from rerack_core.files import read_bytes, replacing


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "policy.json"
    path.write_text("old")

    def write_half():
        with replacing(path) as scratch:
            scratch.write_text("ne")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize("name", ["absent/file.json", "."])
def test_a_place_that_cannot_be_written_is_refused_before_the_work(tmp_path, name):
    with pytest.raises(InputError, match="Name a"), replacing(tmp_path / name):
        pytest.fail("the block ran")


def test_a_file_past_its_limit_is_refused(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(b"x" * 11)
    assert len(read_bytes(path, 11)) == 11
    with pytest.raises(InputError, match="limit of 10 bytes"):
        read_bytes(path, 10)
