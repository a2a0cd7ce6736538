"""Explorers in a page, opened from a file with no network, against the library and the notebook."""

import asyncio
import functools
import http.server
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from playwright.sync_api import expect

import wordgeom as wg
from wordgeom.workbook import runtime
from wordgeom.workbook.notebooks import write_notebook
from wordgeom.workbook.run import execute
from wordgeom.workbook.site import write_site

PATIENCE = 90_000  # milliseconds
TOWN = Path(__file__).parents[2] / "data" / "examples" / "town"
RARE = "An aardvark ate a kumquat beside the zeppelin.", "The mammal nibbled qqzzq fruit."
CHANGES = {
    "ProjectionExplorer(space)": [
        ("Text", RARE[0]),
        ("Hypothesis", RARE[1]),
        ("Model", "residuals, with WordNet"),
        ("Dimensions", "100"),
        ("Text", "qqzzq"),
        ("Search", "oil"),
    ],
    "NeighborsExplorer(space.scaled(1))": [("Phrase", "kumquat"), ("Dimensions", "10")],
    "GramSchmidtExplorer()": [("Next", True), ("Next", True), ("Back", True)],
    "ThresholdExplorer([1, 0, 1, 0, 1], [0.9, 0.6, 0.5, 0.2, 0.3])": [("Threshold", 0.25)],
    "VennExplorer()": [("P(AB)", 0.08), ("P(AB)", 0.9)],
    "SimulationExplorer()": [],
    "SentenceExplorer()": [("Words", "new york city"), ("Smooth the pair counts", False)],
}


def run(path, *sources):
    notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, sources)))
    path.parent.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        thread.submit(asyncio.run, execute(notebook, path)).result()
    write_notebook(path, notebook)
    return path


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """A site whose one notebook has all the explorers."""
    try:
        runtime.python()
    except runtime.Unavailable as error:
        pytest.skip(str(error))
    folder = tmp_path_factory.mktemp("live")
    start = "import wordgeom as wg; space = wg.default_space()"
    run(folder / "notebooks/03_basis_metrics.ipynb", start, *(f"wg.explore.{c}" for c in CHANGES))
    return write_site(folder, own=True).parent


@pytest.fixture(scope="module")
def own(site):
    """One file, of a notebook whose space is the reader's own."""
    build = f"import wordgeom as wg; town = wg.build_space(wg.read_corpus({str(TOWN)!r}), 10)"
    path = run(site.parent / "mine.ipynb", build, "wg.explore.NeighborsExplorer(town, 'bread')")
    said = []
    assert "data-live" not in wg.export_notebook(path).read_text(encoding="utf-8")
    return wg.export_notebook(path, live=True, say=said.append), said


@pytest.fixture(scope="module")
def context(browser):
    with browser.new_context(offline=True) as context:
        context.set_default_timeout(PATIENCE)
        yield context


def opened(context, address):
    page = context.new_page()
    page.goto(address if isinstance(address, str) else address.as_uri())
    expect(page.locator(".explorer[data-state=starting]")).to_have_count(0, timeout=PATIENCE)
    assert page.locator(".explorer:not([data-state=live]) .status").all_inner_texts() == []
    return page


@pytest.fixture(scope="module")
def page(context, site):
    return opened(context, site / "03_basis_metrics.html")


def text(html):
    return BeautifulSoup(html, "html.parser").get_text()


def change(root, notebook, label, value):
    """Move a control on the page, and the one of the same label in the notebook."""
    control = next(
        c for row in notebook.session.state()["rows"] for c in row if label in c["label"]
    )
    field, labels = root.get_by_label(control["label"], exact=True), dict(control["options"])
    if control["kind"] == "button":
        root.get_by_role("button", name=label).click()
    elif control["kind"] == "check":
        field.set_checked(value)
    elif control["kind"] == "choice":
        field.select_option(label=value)
    else:
        field.fill(str(list(labels).index(value) if labels else value))
    notebook.send_event({"type": "set", "name": control["name"], "value": labels.get(value, value)})


def assert_same(root, notebook):
    state = notebook.session.state()
    for part, wanted in ("words", text(state["words"])), ("message", state["message"]):
        expect(root.locator(f".wg-{part}")).to_have_text(wanted, timeout=PATIENCE)
    drawn = BeautifulSoup(state["picture"], "html.parser")("text")
    expect(root.locator(".wg-picture text")).to_have_text([label.text for label in drawn])
    expect(root.locator(".wg-stale")).to_have_count(int(state["stale"]))


@pytest.mark.parametrize("call", CHANGES, ids=lambda call: call.partition("(")[0])
def test_an_explorer_shows_what_the_notebooks_does(page, space, call):
    root = page.locator(".explorer").nth(list(CHANGES).index(call))
    notebook = eval(f"wg.explore.{call}")
    assert_same(root, notebook)
    for label, value in CHANGES[call]:
        change(root, notebook, label, value)
        assert_same(root, notebook)


def test_a_simulation_draws_the_same_numbers_whatever_its_controls(page):
    root, notebook = page.locator(".explorer:has(.wg-simulation)"), wg.explore.SimulationExplorer()
    for control in (c for row in notebook.session.state()["rows"] for c in row if c["options"]):
        change(root, notebook, control["label"], control["options"][1][0])
        assert_same(root, notebook)


def test_a_drag_moves_a_circle_and_the_boxes_follow(page):
    root = page.locator(".explorer:has(.wg-venn)")
    root.get_by_role("button", name="Reset").click()
    expect(root.get_by_label("P(AB)", exact=True)).to_have_value("0.11")
    root.locator(".drag").last.hover()
    grip = root.locator(".drag").last.bounding_box()
    page.mouse.down()
    page.mouse.move(grip["x"] + 20, grip["y"] - 15, steps=5)
    page.mouse.up()
    expect(root.locator(".wg-words")).not_to_contain_text("0.0311")
    expect(root).to_have_attribute("aria-busy", "false")
    page.wait_for_timeout(500)
    six = [float(box.input_value()) for box in root.locator("[type=number]").all()]
    shown = float(root.locator(".wg-words b").first.inner_text())
    assert shown == pytest.approx(wg.venn.center_area(*six), rel=5e-3)


def test_the_index_loads_little_and_its_link_reopens_an_example(context, site, space):
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    page = opened(context, site / "index.html")
    assert not any("wordnet" in url for url in asked)
    assert sum("/rows-" in url for url in asked) < 40
    page.get_by_label("Text", exact=True).fill(RARE[0])
    page.get_by_label("Hypothesis", exact=True).fill("")
    page.get_by_label("Hypothesis", exact=True).press_sequentially(RARE[1])
    p = wg.project(space, *RARE)
    numbers = f"length {p.perpendicular_length:.3f}, parallel cosine {p.parallel_cosine:.3f}"
    expect(page.locator(".wg-words")).to_contain_text(numbers)
    page.wait_for_url("**fruit.%22*")

    sent = opened(context, page.url)
    expect(sent.get_by_label("Hypothesis", exact=True)).to_have_value(RARE[1])
    expect(sent.locator(".wg-words")).to_contain_text(numbers)
    sent.goto(page.url[:-9])
    expect(sent.locator(".wg-message")).to_contain_text("The link is damaged")
    assert all(url.startswith(("file:", "data:", "blob:")) for url in asked)


def test_a_readers_own_space_is_live_in_one_file(context, own, tmp_path):
    path, said = own
    assert any("your own space" in line for line in said) and "Reuters" not in "".join(said)
    root = opened(context, Path(shutil.copy(path, tmp_path))).locator(".explorer")
    notebook = wg.explore.NeighborsExplorer(wg.build_space(wg.read_corpus(TOWN), 10), "bread")
    change(root, notebook, "Phrase", "harbour")
    assert_same(root, notebook)


def test_a_page_taken_from_its_folder_says_so(context, site, tmp_path):
    page = context.new_page()
    page.goto(Path(shutil.copy(site / "index.html", tmp_path)).as_uri())
    expect(page.locator(".status")).to_contain_text("Unzip the whole folder")
    expect(page.locator(".wg-still img").first).to_be_visible()


def test_the_site_is_live_on_a_static_host(browser, site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            with browser.new_context() as online:
                page = opened(online, f"http://127.0.0.1:{server.server_port}/site/")
                page.get_by_label("Hypothesis", exact=True).fill("Saturn")
                expect(page.locator(".wg-words")).to_contain_text("Perpendicular length 0.000")
        finally:
            server.shutdown()
