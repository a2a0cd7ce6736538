"""Run All in JupyterLab, as a reader does it."""

from playwright.sync_api import expect

from driving import command, jupyterlab, run_all
from wordgeom.workbook.notebooks import CHAPTERS, read_notebook
from wordgeom.workbook.starter import lay_out


def test_scoring_stays_folded_figures_keep_their_alt_text_and_nothing_is_written(browser, tmp_path):
    lay_out(tmp_path)
    results = tmp_path / "data/results/06.json"
    results.write_text("{}")
    cells = read_notebook(tmp_path / "notebooks" / f"{CHAPTERS[6]}.ipynb").cells
    alts = [c.metadata.wordgeom.alt for c in cells if "alt" in c.metadata.get("wordgeom", {})]
    with jupyterlab(tmp_path) as server:
        page = browser.new_page()
        run_all(page, server, CHAPTERS[6])
        expect(page.locator("table.scorecard")).to_contain_text("reproduced")
        expect(page.locator(".jp-InputPlaceholder")).to_contain_text("Score this notebook's claims")
        expect(page.get_by_text("results.statement")).to_have_count(0)
        command(page, "docmanager:save")
        page.close()
    saved = read_notebook(tmp_path / "notebooks" / f"{CHAPTERS[6]}.ipynb").cells
    shown = [
        out for c in saved for out in c.get("outputs", []) if "image/png" in out.get("data", {})
    ]
    assert [out.metadata["image/png"].alt for out in shown] == alts and len(alts) == 4
    assert results.read_text() == "{}" and not (tmp_path / "figures").exists()
