from wordgeom.files import find_workbook
from wordgeom.workbook.notebooks import CHAPTERS, chapters


def test_init_lays_out_a_workbook(tmp_path, wordgeom):
    folder = tmp_path / "new" / "place"
    assert wordgeom("init", folder).exit_code == 0
    assert find_workbook(folder) == folder.resolve()
    assert tuple(path.stem for path in chapters(folder)) == CHAPTERS
    assert any((folder / "data" / "examples").iterdir())


def test_init_restores_what_is_missing_and_overwrites_nothing(tmp_path, wordgeom):
    wordgeom("init", tmp_path)
    edited, deleted, linked, *_ = chapters(tmp_path)
    original = deleted.read_bytes()
    edited.write_text("my work")
    deleted.unlink()
    linked.unlink()
    linked.symlink_to(tmp_path / "elsewhere")

    assert "Wrote 1 " in wordgeom("init", tmp_path).stdout
    assert edited.read_text() == "my work"
    assert deleted.read_bytes() == original
    assert not (tmp_path / "elsewhere").exists()
