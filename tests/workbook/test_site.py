"""What goes into a page. tests/browser has what a browser makes of it."""

import base64
import gzip
import io
import json
import re

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell
from PIL import Image

import wordgeom as wg
from wordgeom.explore.session import Session
from wordgeom.explore.still import describe, still
from wordgeom.explore.threshold import Threshold
from wordgeom.explore.venn import Venn
from wordgeom.workbook import runtime
from wordgeom.workbook.notebooks import WIDGET_MIME
from wordgeom.workbook.site import write_site

WIDGET = {WIDGET_MIME: {"model_id": "1f"}, "text/plain": "IntSlider(value=0)"}


@pytest.fixture(scope="session")
def fetched():
    try:
        return runtime.mathjax(), runtime.python()
    except runtime.Unavailable as error:
        pytest.skip(str(error))


@pytest.fixture
def with_runtime(fetched, monkeypatch):
    """The runtime from the real cache, which the `workbook` fixture hides."""
    monkeypatch.setattr(runtime, "mathjax", lambda: fetched[0])
    monkeypatch.setattr(runtime, "python", lambda: fetched[1])


@pytest.fixture
def without_node(monkeypatch):
    monkeypatch.setattr(runtime.shutil, "which", lambda *_, **__: None)


@pytest.fixture
def png():
    buffer = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(buffer, "png")
    return base64.b64encode(buffer.getvalue()).decode()


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def showing(*bundles, **metadata):
    outputs = [new_output("display_data", data, metadata=metadata) for data in bundles]
    return new_code_cell("x", outputs=outputs)


def explorer(scene):
    return showing(WIDGET, still(Session(scene), describe(scene.space)))


def test_formulas_are_set_in_prose_and_outputs_and_macros_carry_on(with_runtime, add, wordgeom):
    cells = [
        new_markdown_cell(r"$\newcommand{\unit}[1]{\mathbf{#1}}$"),
        new_markdown_cell(r"\begin{gather} \unit{u} = 1 \\[3pt] v = 2 \tag{9} \end{gather}"),
        showing({"text/latex": r"$\sqrt{w}$"}, {"text/html": r"<td>$\beta$, $3 to $4</td>"}),
        new_markdown_cell(r"$y^{$ and $\nosuch$"),
    ]
    said = wordgeom("export", path := add("mine", *cells)).output
    page = read(path.with_suffix(".html"))
    _, rows, root, beta, _ = page("math")
    assert [row.text for row in rows(["mtr", "mlabeledtr"])] == ["u=1", "(9)v=2"]
    assert (rows.mi["mathvariant"], root.msqrt.text, beta.text) == ("bold", "w", "β")
    assert len(page.select("mjx-container > svg")) == 5
    assert "$3 to $4" in page.text and "$y^{$" in page.text
    assert "$y^{$" in said and r"$\nosuch$" in said


def test_without_the_runtime_pages_read_and_say_what_is_missing(without_node, add, wordgeom):
    path = add("05_venn_geometry", new_markdown_cell("So $a^2$."), explorer(Venn()))
    result = wordgeom("export")
    assert result.exit_code == 0
    assert "formulas are shown as TeX, because npm is not installed" in result.output
    assert "explorers are stills, because npm is not installed" in result.output
    page = read(path.parents[1] / "site" / "05_venn_geometry.html")
    assert "So $a^2$." in page.text and "without its Python runtime" in page.text
    assert page.select(".explorer img") and not page.select("[data-live]")
    fetching = wordgeom("export", "--fetch")
    assert (fetching.exit_code, fetching.output.count("Warning")) == (0, 2)


def test_without_its_corpus_an_explorer_stays_a_still(with_runtime, add, wordgeom, monkeypatch):
    def offline(name):
        raise OSError("The corpus could not be downloaded.")

    monkeypatch.setattr(wg, "rte", offline)
    add("04_regression_and_roc", explorer(Threshold([1, 0], [0.9, 0.2])))
    result = wordgeom("export")
    assert result.exit_code == 0 and "is a still. The corpus could not be" in result.output


def test_a_download_that_is_not_the_pinned_one_is_refused_and_not_kept(workbook, monkeypatch):
    monkeypatch.setattr(runtime, "run", lambda *_, folder: (folder / "mathjax-0.tgz").touch())
    with pytest.raises(runtime.Unavailable, match="not the pinned one"):
        runtime.mathjax()
    assert list((workbook.parent / "cache" / "runtime").iterdir()) == []


def test_a_still_is_small_and_shows_its_inputs(add):
    path = add("mine", explorer(Venn((0.5, 0.4, 0.3, 0.21, 0.17, 0.13))))
    before = path.read_bytes()
    target = wg.export_notebook(path)
    assert (target, path.read_bytes()) == (path.with_suffix(".html"), before)
    assert target.stat().st_size < 100_000
    assert "P(AC) 0.17" in read(target).text and "This is a still" in read(target).text
    assert not read(target).select(".missing")


def test_a_readers_labels_go_in_only_when_asked_for(with_runtime, workbook, add, wordgeom):
    path = add("04_regression_and_roc", explorer(Threshold([1, 0, 1], [0.918273, 0.2, 0.4])))

    def leaks():
        texts = [file.read_text() for file in workbook.rglob("*.html")]
        for file in workbook.glob("site/live/data-*.js"):
            texts.append(gzip.decompress(base64.b64decode(file.read_text().split('"')[3])).decode())
        return any("0.918273" in text for text in texts)

    wordgeom("export", path)
    assert "is a still without --live" in wordgeom("export").output and not leaks()
    assert "your own data: the label" in wordgeom("export", "--live").output and leaks()
    wordgeom("export")
    assert not leaks()


def test_a_live_page_without_a_space_holds_none(with_runtime, add, wordgeom):
    said = wordgeom("export", path := add("mine", explorer(Venn())), "--live").output
    files = re.findall(r'id="file-([\w.-]+)"', path.with_suffix(".html").read_text())
    assert "numpy" in files and not {"space", "wordnet"} & set(files)
    assert "MPL 2.0" in said and "Reuters" not in said


def test_pictures_in_prose_travel_with_the_page(workbook, add, png, wordgeom):
    (workbook / "my dot.png").write_bytes(base64.b64decode(png))
    (workbook / "private.txt").write_text("not a picture")
    cell = new_markdown_cell(
        '![a](attachment:a%20b.png) ![b](../my%20dot.png) <img src="../my dot.png">'
        " ![e](attachment:e%201.png) ![c](../private.txt) ![d](https://example.org/d.png)",
        attachments={"a b.png": {"image/png": png}, "e%201.png": {"image/png": png}},
    )
    said = wordgeom("export", path := add("mine", cell)).output
    page = read(path.with_suffix(".html")).main
    assert [image["src"] for image in page("img")] == [f"data:image/png;base64,{png}"] * 4
    assert [a["href"] for a in page("a")] == ["https://example.org/d.png"]
    assert "cell 1: A picture (c)" in said and "cell 1: A picture (d)" in said


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (WIDGET, "A widget"),
        ({"application/vnd.plotly.v1+json": {}}, "A Plotly chart"),
        ({"application/javascript": "1", "text/plain": "<Javascript>"}, "An output made by"),
        ({"text/html": "<div></div><script>draw()</script>"}, "An output made by"),
        ({"text/html": '<iframe src="map.html"></iframe>'}, "A frame (map.html)"),
        ({"application/x-new": "?"}, "An output of the type application/x-new"),
    ],
)
def test_what_a_page_cannot_show_gets_its_picture_or_a_note(add, wordgeom, png, data, name):
    said = wordgeom("export", path := add("mine", "1", showing(data))).output
    assert f"cell 2: {name}" in said
    assert read(path.with_suffix(".html")).select_one(".output").text.startswith(name)
    page = read(wg.export_notebook(add("mine", showing(data | {"image/png": png}))))
    assert page.select(".output img") and not page.select(".missing")


def test_raw_cells_json_and_saved_output_widgets_show(add):
    state = {
        "1f": {"model_name": "VBoxModel", "state": {"children": ["IPY_MODEL_a", "IPY_MODEL_b"]}},
        "a": {"model_name": "TextModel", "state": {"description": "key", "value": "a secret"}},
        "b": {
            "model_name": "OutputModel",
            "state": {"outputs": [new_output("stream", text="ebb")]},
        },
    }
    cells = new_raw_cell("<b> raw"), showing({"application/json": {"é": [1]}}), showing(WIDGET)
    widgets = {"application/vnd.jupyter.widget-state+json": {"state": state}}
    page = read(wg.export_notebook(add("mine", *cells, widgets=widgets)))
    raw, as_json, printed = (pre.text for pre in page.select(":is(.raw, .output) pre"))
    assert (raw, json.loads(as_json), printed) == ("<b> raw", {"é": [1]}, "ebb")
    assert "A widget (Text, key)" in page.text and "a secret" not in str(page)


def test_text_stays_text_and_scripts_are_left_out(add):
    typed = "<script>alert(1)</script> $x^{ é 語"
    outputs = [
        new_output("stream", text=f"10%\r\x1b[31m{typed}\x1b[0m\r\n"),
        new_output("display_data", {"text/plain": typed}),
        new_output("error", ename="E", evalue="", traceback=[typed]),
    ]
    prose = new_markdown_cell('<div onclick="x()"><script>x()</script>')
    page = read(wg.export_notebook(add("mine", prose, new_code_cell(typed, outputs=outputs))))
    assert [pre.get_text() for pre in page.select("main > div > pre")] == [typed] * 4
    assert not page.select("main script, [onclick]")


def test_hidden_code_is_folded_and_a_solution_shows_its_output(add):
    scoring = showing({"text/plain": "verdicts"})
    scoring.metadata = {"tags": ["scoring"], "jupyter": {"source_hidden": True}}
    answer = {"wordgeom": {"outputs": [[new_output("stream", text="forty-two")]]}}
    solution = "<details><summary>Solution</summary>\n\n```python\n6 * 7\n```\n\n</details>"
    page = read(
        wg.export_notebook(add("mine", scoring, new_markdown_cell(solution, metadata=answer)))
    )
    folded, solved = page.main("details")
    assert folded.get_text("|") == "How these claims are scored|x" and "verdicts" in page.text
    assert solved.select_one("pre + .output").text == "forty-two"


def test_the_site_links_its_pages_and_nothing_that_is_left_behind(workbook, add, wordgeom):
    links = "[next](06_venn_simulations.ipynb#The-fit), [mine](mine.ipynb), [data](../data/a.md)"
    links += ". See notebooks 06 and 07, not `notebook 06`."
    card = '<table class="scorecard"><thead><tr><th>claim</th><th>notebook</th></tr></thead>'
    card += "<tbody><tr><td>k is 0.63</td><td>06</td></tr></tbody></table>"
    prose = new_markdown_cell(f"# 05 · A & B\n\n**Why?**\n\n{links}")
    add("05_venn_geometry", prose, showing({"text/html": card}))
    add("06_venn_simulations", new_markdown_cell("# 06 · Trials\n\n## The fit"))
    add("mine", new_markdown_cell("# Private"))
    assert wordgeom("export").exit_code == 0

    first, second, _, index = map(read, sorted((workbook / "site").iterdir()))
    assert {a.text: a["href"] for a in first.main("a")} == {
        "next": "06_venn_simulations.html#The-fit"
    } | dict.fromkeys(["notebooks 06", "k is 0.63", "06"], "06_venn_simulations.html")
    assert "next, mine, data" in first.get_text()
    assert second.find(id="The-fit").name == "h2"
    assert first.find(rel="next")["href"] == "06_venn_simulations.html"
    assert second.find(rel="prev")["href"] == "05_venn_geometry.html"
    assert first.find(rel="prev") is second.find(rel="next") is None
    cards = [card.get_text("|", strip=True) for card in index.select(".card")]
    assert cards == ["05 · A & B|Why?", "06 · Trials"]


def test_the_figures_are_listed_by_number_with_their_files(workbook, add, png):
    about = [("idea", ""), ("ten", "Chen, Figure 10"), ("nine", "Chen, Figure 9")]
    cells = [showing({"image/png": png}, wordgeom={"name": n, "paper": p}) for n, p in about]
    add("06_venn_simulations", *cells)
    (workbook / "figures").mkdir()
    (workbook / "figures" / "nine.pdf").write_bytes(b"%PDF")
    site = write_site(workbook).parent
    saved = [a["href"] for a in read(site / "figures.html").select("a[download]")]
    assert saved == [f"figures/{n}" for n in ("nine.png", "nine.pdf", "ten.png", "idea.png")]
    assert [(site / name).read_bytes() for name in saved[:2]] == [base64.b64decode(png), b"%PDF"]


def test_export_writes_to_a_file_or_a_folder_but_never_over_a_notebook(workbook, add, wordgeom):
    path = add("v1.2", "1 + 1")
    before = path.read_bytes()
    assert wordgeom("export", path, "-o", "sent/page.html").exit_code == 0
    assert wordgeom("export", path, "-o", "sent").exit_code == 0
    assert sorted(p.name for p in (workbook / "sent").iterdir()) == ["page.html", "v1.2.html"]
    assert wordgeom("export", path, "-o", path).exit_code == 1
    assert path.read_bytes() == before
