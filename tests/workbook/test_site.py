import base64
import io

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image

import wordgeom as wg
from wordgeom.workbook.notebooks import WIDGET_MIME

WIDGET = {WIDGET_MIME: {"model_id": "1f"}, "text/plain": "IntSlider(value=0)"}


@pytest.fixture
def png():
    buffer = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(buffer, "png")
    return base64.b64encode(buffer.getvalue()).decode()


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def showing(data, **metadata):
    return new_code_cell("x", outputs=[new_output("display_data", data, metadata=metadata)])


def test_a_live_explorer_exports_as_its_picture(add, png):
    explorer = showing(WIDGET | {"image/png": png}, **{"image/png": {"alt": 'A "red" <b>'}})
    path = add("mine", explorer, showing(WIDGET), widgets={"state": {"1f": "a secret"}})
    before = path.read_bytes()
    page = wg.export_notebook(path)
    assert page == path.with_suffix(".html")
    assert path.read_bytes() == before
    [image] = read(page)("img")
    assert (image["src"], image["alt"]) == (f"data:image/png;base64,{png}", 'A "red" <b>')
    assert "shows only in Jupyter" in read(page).get_text()
    assert "a secret" not in page.read_text(encoding="utf-8")


def test_pictures_in_prose_travel_with_the_page(workbook, add, png):
    (workbook / "my dot.png").write_bytes(base64.b64decode(png))
    (workbook / "private.txt").write_text("not a picture")
    cell = new_markdown_cell(
        '![a](attachment:a.png) ![b](../my%20dot.png) <img src="../my dot.png">'
        " ![c](../private.txt) ![d](https://example.org/d.png)",
        attachments={"a.png": {"image/png": png}},
    )
    page = read(wg.export_notebook(add("mine", cell)))
    assert [image["src"] for image in page("img")] == [f"data:image/png;base64,{png}"] * 3
    assert [(a["href"], a.text) for a in page("a")] == [
        ("https://example.org/d.png", "[Picture: d]")
    ]


def test_text_stays_text_and_scripts_are_left_out(add):
    typed = "<script>alert(1)</script> $x^{ é 語"
    outputs = [
        new_output("stream", text=f"10%\r\x1b[31m{typed}\x1b[0m\r\n"),
        new_output("display_data", {"text/plain": typed}),
        new_output("error", ename="E", evalue="", traceback=[typed]),
    ]
    cells = new_markdown_cell("<div><script>x()</script>"), new_code_cell(typed, outputs=outputs)
    page = read(wg.export_notebook(add("mine", *cells)))
    assert [pre.get_text() for pre in page.select("main > div > pre")] == [typed] * 4
    assert page.script is None


def test_the_site_links_its_pages_and_nothing_that_is_left_behind(workbook, add, wordgeom):
    links = "[next](06_venn_simulations.ipynb#The-fit), [mine](mine.ipynb), [data](../data/a.md)"
    add("05_venn_geometry", new_markdown_cell(f"# 05 · A & B\n\n**Why $k$?**\n\n{links}"))
    add("06_venn_simulations", new_markdown_cell("# 06 · Trials\n\n## The fit"))
    add("mine", new_markdown_cell("# Private"))
    assert wordgeom("export").exit_code == 0

    first, second, index = map(read, sorted((workbook / "site").iterdir()))
    assert [a["href"] for a in first.main("a")] == ["06_venn_simulations.html#The-fit"]
    assert "next, mine, data" in first.get_text()
    assert second.find(id="The-fit").name == "h2"
    assert first.find(rel="next")["href"] == "06_venn_simulations.html"
    assert second.find(rel="prev")["href"] == "05_venn_geometry.html"
    assert first.find(rel="prev") is second.find(rel="next") is None
    assert [card.get_text("|", strip=True) for card in index.select(".card")] == [
        "05 · A & B|Why|k|?",
        "06 · Trials",
    ]


def test_export_writes_to_a_file_or_a_folder_but_never_over_a_notebook(workbook, add, wordgeom):
    path = add("v1.2", "1 + 1")
    before = path.read_bytes()
    assert wordgeom("export", path, "-o", "sent/page.html").exit_code == 0
    assert wordgeom("export", path, "-o", "sent").exit_code == 0
    assert sorted(p.name for p in (workbook / "sent").iterdir()) == ["page.html", "v1.2.html"]
    assert wordgeom("export", path, "-o", path).exit_code == 1
    assert path.read_bytes() == before
