import nbformat
import pytest
from click.testing import CliRunner

from wordgeom.cli import main


@pytest.fixture
def workbook(tmp_path, monkeypatch):
    """An empty workbook, as the current folder."""
    folder = tmp_path / "my workbook"
    for name in ("notebooks", "data/published"):
        (folder / name).mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("WORDGEOM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("WORDGEOM_CORPUS", "")
    return folder


@pytest.fixture
def add(workbook):
    """Write a notebook from cells; a string is a cell of code."""

    def add(name, *cells, **metadata):
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        path = workbook / "notebooks" / f"{name}.ipynb"
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)
        return path

    return add


@pytest.fixture
def wordgeom():
    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run
