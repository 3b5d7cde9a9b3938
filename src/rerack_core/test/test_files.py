import pytest

from rerack_core.errors import InputError
from rerack_core.files import FileKind, read_bytes, replacing

NOTE = FileKind.starting("a note", b"old|new")


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "policy.json"
    path.write_text("old")

    def write_half():
        with replacing(path, NOTE) as scratch:
            scratch.write_text("ne")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize("name", ["absent/file.json", "."])
def test_a_place_that_cannot_be_written_is_refused_before_the_work(tmp_path, name):
    with pytest.raises(InputError, match="Name a"), replacing(tmp_path / name, NOTE):
        pytest.fail("the block ran")


def test_a_file_past_its_limit_is_refused(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(b"x" * 11)
    assert len(read_bytes(path, 11)) == 11
    with pytest.raises(InputError, match="limit of 10 bytes"):
        read_bytes(path, 10)


@pytest.mark.parametrize("before", [None, "", "old"])
def test_a_write_goes_through_a_link_and_keeps_the_permissions(tmp_path, before):
    (tmp_path / "far").mkdir()
    link, target = tmp_path / "link", tmp_path / "far/target"
    link.symlink_to(target)
    if before is not None:
        target.write_text(before)
        target.chmod(0o600)
    with replacing(link, NOTE) as scratch:
        scratch.write_text("new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert before is None or target.stat().st_mode & 0o777 == 0o600


def test_a_link_that_loops_is_refused(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "link")
    with pytest.raises(InputError, match="link: "), replacing(tmp_path / "link", NOTE):
        pytest.fail("the block ran")
