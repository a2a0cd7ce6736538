"""The exported site, from files, on a phone, with no network and no JavaScript."""

import pytest
from playwright.sync_api import expect

from wordgeom.workbook.notebooks import CHAPTERS
from wordgeom.workbook.site import write_site
from wordgeom.workbook.starter import lay_out

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbook")
    lay_out(folder)
    return write_site(folder).parent


@pytest.fixture
def page(browser, site):
    """A page that fails its test if it asks for anything but a page of the site."""
    needed = []
    with browser.new_context(viewport=PHONE, offline=True, java_script_enabled=False) as context:
        context.route(lambda url: not url.startswith("file:"), lambda route: route.abort())
        page = context.new_page()
        page.on("request", lambda request: needed.append(request.url))
        page.on("console", lambda message: needed.append(message.text))  # what the policy refused
        yield page
    pages = {path.as_uri() for path in site.glob("*.html")}
    assert needed and set(needed) <= pages


@pytest.mark.parametrize("name", ["index", *CHAPTERS])
def test_a_page_is_whole_and_fits_a_phone(page, site, name):
    page.goto((site / f"{name}.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert widths and all(widths)


def test_next_leads_from_the_index_through_every_notebook(page, site):
    page.goto((site / "index.html").as_uri())
    page.locator(".card").first.click()
    for name in CHAPTERS[1:]:
        page.locator("[rel=next]").click()
        expect(page).to_have_url((site / f"{name}.html").as_uri())
    page.locator("[rel=prev]").click()
    expect(page.locator("h1")).to_contain_text("09 ·")


def test_formulas_are_set_and_a_solution_unfolds(page, site):
    page.goto((site / "05_venn_geometry.html").as_uri())
    above, below = (
        part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all()
    )
    assert above["y"] + above["height"] <= below["y"]
    solution = page.locator("details").first
    expect(solution.locator("p, pre").first).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("p, pre").first).to_be_visible()


@pytest.mark.parametrize("name", ["02_orthonormal_basis", "03_basis_metrics"])
def test_frames_can_be_stepped_through(page, site, name):
    page.goto((site / f"{name}.html").as_uri())
    steps = page.locator(".steps").first
    shown, height = steps.locator("img:visible"), steps.bounding_box()["height"]
    first, second = (image.get_attribute("src") for image in steps.locator("img").all()[:2])
    steps.get_by_label("Step 1", exact=True).check()
    assert shown.get_attribute("src") == first != second
    steps.locator("label:visible", has_text="Next").click()
    assert shown.get_attribute("src") == second
    assert steps.bounding_box()["height"] == height
    page.keyboard.press("ArrowLeft")
    assert shown.get_attribute("src") == first
