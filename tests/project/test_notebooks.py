"""The committed notebooks and figures, as a reader on GitHub finds them."""

import asyncio
import re
from inspect import getsource
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from wordgeom.entailment.basis import gram_schmidt, shadow
from wordgeom.workbook.gallery import gallery
from wordgeom.workbook.notebooks import CHAPTERS, outputs, read_notebook, write_notebook
from wordgeom.workbook.page import render
from wordgeom.workbook.reproduction import NEEDS
from wordgeom.workbook.run import execute
from wordgeom.workbook.solutions import solution_cells
from wordgeom.workbook.starter import lay_out

ROOT = Path(__file__).parents[2]
OF_ONE_MACHINE = re.compile(r"/(home|Users|root|tmp|work|var)/|site-packages|\b0x[0-9a-f]{8}")


@pytest.fixture(params=CHAPTERS)
def path(request):
    return ROOT / "notebooks" / f"{request.param}.ipynb"


@pytest.fixture
def notebook(path):
    return read_notebook(path)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def visible(notebook):
    """The cells of code that are not folded away."""
    code = cells(notebook, "code")
    return [cell for cell in code if not cell.metadata.get("jupyter", {}).get("source_hidden")]


def test_it_was_run_from_top_to_bottom_and_stored_by_reproduce(notebook, path, tmp_path):
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in cells(notebook, "code")]
    assert counts == list(range(1, len(counts) + 1))
    write_notebook(tmp_path / path.name, notebook)
    assert (tmp_path / path.name).read_bytes() == path.read_bytes()
    assert path.stat().st_size < 2**21


def test_its_outputs_are_clean(notebook):
    for output in outputs(notebook):
        assert output.output_type != "error" and output.get("name") != "stderr", output
        data = output.get("data", {})
        text = output.get("text", "") + data.get("text/plain", "") + data.get("text/html", "")
        assert not OF_ONE_MACHINE.search(text), text
        if "image/png" in data:
            assert len(output.metadata["image/png"].alt.split()) >= 5, "describe the picture"


def test_each_explorer_leaves_a_picture(notebook):
    for cell in cells(notebook, "code"):
        if re.search(r"^[\w.]+Explorer\(", cell.source, re.MULTILINE):
            assert "application/vnd.wordgeom.explorer+json" in cell.outputs[-1].data, cell.source


def test_a_reader_sees_no_bookkeeping(notebook):
    for cell in visible(notebook):
        assert not re.search(r"\bresults\.|Results\(|\b(alt|paper)=", cell.source), cell.source
        for output in cell.outputs:
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            if "text/html" not in output.get("data", {}):
                assert re.search(r"[^\W\d]", re.sub(r"True|False|array|np\.\w+", "", text)), text
    folded = [cell for cell in cells(notebook, "code") if cell not in visible(notebook)]
    assert [cell.metadata.tags for cell in folded] in ([], [["scoring"]])


def test_each_of_the_papers_figures_has_a_caption_with_its_number(notebook):
    for cell, below in zip(notebook.cells, notebook.cells[1:], strict=False):
        if paper := cell.metadata.get("wordgeom", {}).get("paper"):
            assert below.source.startswith(f"**{paper}.** ") and below.metadata.tags == ["caption"]


def test_it_lists_what_it_needs(notebook):
    about = notebook.metadata.wordgeom
    assert set(about.needs) <= set(NEEDS) and about.seconds > 0
    if any("default_space()" in cell.source for cell in cells(notebook, "code")):
        assert "space" in about.needs


def test_notebook_02_prints_the_librarys_gram_schmidt():
    notebook = read_notebook(ROOT / "notebooks" / f"{CHAPTERS[2]}.ipynb")
    printed = "".join(out.get("data", {}).get("text/markdown", "") for out in outputs(notebook))
    assert getsource(shadow) in printed and getsource(gram_schmidt) in printed


def test_it_opens_with_its_question_and_closes_with_exercises(notebook, path):
    assert re.match(rf"# {path.name[:2]} · .+\n+\*\*", notebook.cells[0].source)
    assert all(len(cell.source.splitlines()) <= 20 for cell in visible(notebook))
    if path.stem != CHAPTERS[0]:
        page = render(path).body
        assert [h2.text for h2 in page("h2")][-2:] == ["What we found", "Exercises"]
        assert len(page("details")) >= 2


def test_its_formulas_are_set_and_its_links_lead_somewhere(notebook, path):
    page = render(path).body
    assert not page.select("code.latex")
    assert not [math["alttext"] for math in page("math") if re.search(r"\\\w", math.text)]
    for cell in cells(notebook, "markdown"):
        for name, heading in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", cell.source):
            target = path.parent / unquote(name) if name else path
            assert target.exists()
            if heading and target.suffix == ".ipynb":
                assert render(target).body.find(id=unquote(heading)), heading


def test_the_gallery_is_current_and_lists_each_figure_once():
    page = (ROOT / "figures" / "README.md").read_text(encoding="utf-8")
    assert page == gallery(ROOT), "run `wordgeom reproduce`"
    names = re.findall(r'<img src="(.+?)\.png"', page)
    expected = [f"{name}.{suffix}" for name in names for suffix in ("png", "pdf")]
    found = [path.name for path in (ROOT / "figures").glob("[!.]*")]
    assert sorted(found) == sorted([*expected, "README.md"])


@pytest.mark.slow
def test_its_solutions_run(notebook, path, tmp_path):
    if not (solutions := solution_cells(notebook)):
        pytest.skip("no solution has code")
    notebook.cells += solutions
    lay_out(tmp_path)
    asyncio.run(execute(notebook, tmp_path / "notebooks" / path.name))
    assert notebook.cells[-1].execution_count == len(cells(notebook, "code"))
