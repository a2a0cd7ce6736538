import pytest

from wordgeom.files import atomic_write


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"old"]


def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "file").touch(0o600)
    with atomic_write(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize("name", [".", "missing/file"])
def test_a_path_that_cannot_be_a_file(tmp_path, name):
    with pytest.raises(ValueError, match="folder that exists"), atomic_write(tmp_path / name):
        pass
