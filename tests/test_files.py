import pytest

from wordgeom.files import atomic_write


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"old"]


def test_one_writer_does_not_clear_anothers_draft(tmp_path):
    with atomic_write(tmp_path / "slow") as slow:
        with atomic_write(tmp_path / "quick") as quick:
            quick.write(b"quick")
        slow.write(b"slow")
    assert sorted(path.read_bytes() for path in tmp_path.iterdir()) == [b"quick", b"slow"]


def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "file").touch(0o600)
    with atomic_write(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize("name", [".", "missing/file"])
def test_a_path_that_cannot_be_a_file(tmp_path, name):
    with pytest.raises(ValueError, match="folder that exists"), atomic_write(tmp_path / name):
        pass
