"""The workbook in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

import wordgeom as wg
from driving import PATIENCE, command, explorers, jupyterlab, picture, redrawn, run_all
from wordgeom.workbook.starter import lay_out


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbook")
    lay_out(folder)
    return folder


@pytest.fixture(scope="module")
def server(browser, workbook):
    with jupyterlab(workbook) as server:
        yield server


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_page(viewport={"width": 1400, "height": 1200})
    run_all(page, server, "03_basis_metrics")
    return page


@pytest.fixture
def explorer(page):
    return explorers(page).filter(has=page.get_by_label("Hypothesis", exact=True)).first


def numbers(explorer):
    return re.findall(r"\d\.\d+|\d+%", explorer.locator(".widget-html").last.inner_text())


def pixels(explorer):
    return picture(explorer).screenshot()


def test_lab_opens_at_the_first_notebook(browser, server):
    address, token = server
    with browser.new_page() as page:
        page.goto(f"{address}?token={token}")
        expect(page.locator(".jp-Notebook h1").first).to_contain_text("00 ·", timeout=PATIENCE)


def test_a_new_hypothesis_changes_the_picture_and_the_numbers_but_not_the_layout(explorer):
    before = pixels(explorer), numbers(explorer), explorer.bounding_box()["height"]
    with redrawn(explorer):
        explorer.get_by_label("Hypothesis", exact=True).fill("Penguins adore zorblats")
    expect(explorer.locator(".widget-html").last).to_contain_text("zorblats")  # an unknown word
    assert pixels(explorer) != before[0]
    assert numbers(explorer) and numbers(explorer) != before[1]
    assert explorer.bounding_box()["height"] == before[2]


def test_markup_in_a_hypothesis_is_only_text(explorer):
    with redrawn(explorer):
        explorer.get_by_label("Hypothesis", exact=True).fill("<marquee>oil</marquee> $x^{ 価格")
    expect(explorer).to_contain_text("価")
    assert explorer.locator("marquee").count() == 0
    assert "Traceback" not in explorer.page.inner_text("body")


def test_a_notebook_saved_with_a_live_explorer_exports_as_its_picture(page, explorer, workbook):
    path = workbook / "notebooks" / "03_basis_metrics.ipynb"
    expect(picture(explorer)).to_be_visible()
    command(page, "docmanager:save")
    assert "widget-view" in path.read_text(encoding="utf-8")
    html = wg.export_notebook(path).read_text(encoding="utf-8")
    assert 'class="steps"' in html
    assert "shows only in Jupyter" not in html
