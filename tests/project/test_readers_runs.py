"""What readers do with the real chapters leaves the workbook's figures and results alone."""

import asyncio
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from wordgeom.workbook.notebooks import find_notebook, read_notebook, write_notebook
from wordgeom.workbook.reproduction import reproduce
from wordgeom.workbook.run import execute
from wordgeom.workbook.starter import lay_out


@pytest.fixture
def workbook(tmp_path):
    def kept():
        return {path: path.read_bytes() for path in tmp_path.glob("data/results/*")}

    lay_out(tmp_path)
    before = kept()
    yield tmp_path
    assert kept() == before and not (tmp_path / "figures").exists()


def code_of(workbook, number):
    path = find_notebook(workbook, number)
    notebook = read_notebook(path)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return notebook, path


def test_the_first_cell_the_explorer_and_the_last_cell(workbook):
    notebook, path = code_of(workbook, "05")
    first, *middle, last = notebook.cells
    notebook.cells = [first, *(cell for cell in middle if "Explorer(" in cell.source), last]
    asyncio.run(execute(notebook, path))
    assert "run the cells above first" in last.outputs[0].text


@pytest.mark.slow
def test_a_copy_of_notebook_04_in_25_dimensions(workbook):
    notebook, path = code_of(workbook, "04")
    for cell in notebook.cells:
        cell.source = cell.source.replace("default_space()", "default_space().truncate(25)")
    published = notebook.cells[-1].outputs
    write_notebook(copy := path.with_stem(f"{path.stem}-Copy1"), notebook)
    reproduce(workbook, [copy.name])
    assert read_notebook(copy).cells[-1].outputs[0].data != published[0].data


@pytest.mark.slow
def test_notebook_10_on_a_readers_own_files_keeps_a_full_heat_map(workbook):
    notebook, path = code_of(workbook, "10")
    data = Path(__file__).parents[2] / "docs"
    notebook.cells.insert(
        1, new_code_cell(f"CORPUS, WORD = {str(data / 'setup.md')!r}, 'notebook'")
    )
    notebook.cells.append(new_code_cell("print(similarities.notna().to_numpy().all())"))
    asyncio.run(execute(notebook, path))
    assert notebook.cells[-1].outputs[0].text == "True\n"
