"""The exported site as a book: from files, with no network."""

import io
import re
import zipfile

import pandas as pd
import pytest
from nbformat import v4, write
from PIL import Image
from playwright.sync_api import expect

import wordgeom as wg
from wordgeom.workbook.notebooks import CHAPTERS, CONTEXTUAL
from wordgeom.workbook.site import write_site
from wordgeom.workbook.starter import lay_out

PHONE = {"width": 360, "height": 740}
SHEET = {"width": 700, "height": 1000}  # A4, less its margins
CUT_OFF = """[...document.querySelectorAll("main :is(td, th, samp, mjx-container > svg)")]
    .filter(e => e.checkVisibility() && e.getBoundingClientRect().right > innerWidth + 1)
    .map(e => e.textContent)"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbook")
    lay_out(folder)
    return write_site(folder).parent


@pytest.fixture
def visit(browser, site):
    """Opens a page, and fails the test if it asks for anything outside its folder."""
    contexts, complaints = [], []

    def visit(name, scripts=False, **options):
        path = site / f"{name}.html" if isinstance(name, str) else name
        options = {"viewport": PHONE, "offline": True, "java_script_enabled": scripts} | options
        contexts.append(browser.new_context(**options))
        page, folder = contexts[-1].new_page(), path.parent.as_uri()
        page.on("request", lambda r: r.url.startswith(folder) or complaints.append(r.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert complaints == []


def exported(folder, *cells):
    write(v4.new_notebook(cells=list(cells)), folder / "mine.ipynb")
    return wg.export_notebook(folder / "mine.ipynb")


def showing(table):
    output = v4.new_output("display_data", {"text/html": table._repr_html_()})
    return v4.new_code_cell("table", outputs=[output])


@pytest.mark.parametrize("name", ["index", "figures", *CHAPTERS])
def test_a_page_is_whole_with_scripts_off_and_fits_a_phone_and_a_sheet(visit, name):
    page = visit(name)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert widths and all(widths)
    assert page.locator("[data-tex], .missing").count() == 0
    stills = page.locator(".explorer:not([data-live])")
    assert stills.count() == 0 or name == CONTEXTUAL
    page.set_viewport_size(SHEET)
    page.emulate_media(media="print")
    assert page.evaluate(CUT_OFF) == []


def test_the_zipped_site_is_at_most_60_megabytes(site):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in site.rglob("*"):
            zipped.write(path, path.relative_to(site))
    pdfs = 1_500_000  # which a workbook lacks until it is reproduced
    assert content.tell() + pdfs <= 60_000_000


def test_next_leads_from_the_index_through_every_notebook(visit, site):
    page = visit("index")
    assert page.locator("h2").all_inner_texts()[:2] == ["What we found", "Pick a path"]
    page.locator(".card").first.click()
    for name in CHAPTERS[1:]:
        page.locator("[rel=next]").click()
        expect(page).to_have_url((site / f"{name}.html").as_uri())


def test_with_scripts_off_code_hides_and_contents_and_solutions_open(visit):
    page = visit("05_venn_geometry")
    expect(page.locator("mjx-container > svg").first).to_be_visible()
    page.get_by_label("Hide code").check()
    expect(page.locator(".input pre:visible")).to_have_count(0)
    expect(page.locator(".output img").first).to_be_visible()
    solution = page.locator(".prose details").first
    expect(solution.locator("p, pre").first).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("p, pre").first).to_be_visible()
    page.locator(".contents summary").click()
    page.locator(".contents").get_by_text("Exercises").click()
    expect(page.locator("h2", has_text="Exercises")).to_be_in_viewport()


def test_a_tap_enlarges_a_figure_and_code_stays_hidden(visit):
    page = visit("00_start_here", scripts=True, has_touch=True)
    page.locator("figure img").first.tap()
    assert page.locator("dialog img").bounding_box()["width"] > 2 * PHONE["width"]
    page.get_by_text("Close", exact=True).tap()
    page.get_by_label("Hide code").tap()
    page.locator(".scorecard a").first.tap()
    expect(page).to_have_url(re.compile("#scores$"))
    expect(page.get_by_label("Hide code")).to_be_checked()


def test_every_column_of_a_wide_table_is_printed(visit, tmp_path):
    tables = [pd.DataFrame(1234.5, [0, 1], [f"month_{i}" for i in range(n)]) for n in (14, 20)]
    page = visit(exported(tmp_path, *map(showing, tables)), viewport=SHEET)
    assert page.evaluate(CUT_OFF)
    page.emulate_media(media="print")
    assert page.evaluate(CUT_OFF) == []


def test_a_cells_colours_read_in_the_dark_and_stay_in_the_cell(visit, tmp_path):
    cells = [
        v4.new_markdown_cell("# Title\n\n<style>h1 { display: none }</style>"),
        v4.new_markdown_cell('<p id="a" style="background: #ffd">MMM</p>'),
        v4.new_markdown_cell('<font id="b" color="navy">MMM</font>'),
        showing(pd.DataFrame({"x": [888]}).style.set_uuid("c").set_properties(background="yellow")),
    ]
    cells[-1].outputs[0].data["text/html"] += "<style>h1 { display: none }</style>"
    page = visit(exported(tmp_path, *cells), color_scheme="dark")
    expect(page.locator("h1")).to_be_visible()
    expect(page.locator("td")).to_have_css("background-color", "rgb(255, 255, 0)")
    for name in ("h1", "#a", "#b", "td"):
        box = page.locator(name).bounding_box()
        inside = box | {"y": box["y"] + 3, "height": box["height"] - 6}
        shot = Image.open(io.BytesIO(page.screenshot(clip=inside))).convert("L")
        darkest, lightest = shot.getextrema()
        assert lightest - darkest > 150, name
