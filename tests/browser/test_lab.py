"""The explorers in a real JupyterLab, on a 1280 × 720 screen."""

import base64
import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import wordgeom as wg
from driving import (
    PATIENCE,
    SEVEN,
    command,
    drag,
    explorer,
    jupyterlab,
    mark,
    middle,
    open_notebook,
    redrawn,
    run_all,
    write_seven,
)
from wordgeom import venn
from wordgeom.explore.session import MIME
from wordgeom.workbook.starter import lay_out

expect.set_options(timeout=30_000)
SCREEN = {"width": 1280, "height": 720}
SIX = [f"P({name.upper()})" for name in venn.SIX]
# Labels that leave their picture or cover one another.
MISPLACED = """explorer => [...explorer.querySelectorAll("svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text:not(.tip)")]
        .map(t => [t, t.getBoundingClientRect()]);
    const shared = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
    return texts.filter(([text, box]) => box.left < frame.left - 1 || box.right > frame.right + 1
        || box.top < frame.top - 1 || box.bottom > frame.bottom + 1
        || texts.some(([other, its]) => other !== text && shared(box, its))
    ).map(([text]) => text.textContent);
})"""


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbook")
    lay_out(folder)
    write_seven(folder)
    return folder


@pytest.fixture(scope="module")
def server(browser, workbook):
    with jupyterlab(workbook) as server:
        yield server


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_page(viewport=SCREEN, has_touch=True)
    run_all(page, server, "seven")
    return page


def box(explorer, label):
    return explorer.get_by_label(label, exact=True)


def words(explorer):
    return explorer.locator(".wg-words")


def retype(field, text):
    field.press("Control+a")
    field.press_sequentially(text, delay=15)


def example(explorer, label, name):
    box(explorer, label).select_option(label=name)


def room(page):
    return page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()["height"]


def test_lab_opens_at_the_first_notebook(browser, server):
    address, token = server
    with browser.new_page() as page:
        page.goto(f"{address}?token={token}")
        expect(page.locator(".jp-Notebook h1").first).to_contain_text("00 ·", timeout=PATIENCE)


@pytest.mark.parametrize("kind", SEVEN)
def test_each_fits_the_screen_once_with_nothing_overlapping(page, kind):
    shown = explorer(page, kind)
    assert shown.bounding_box()["height"] <= room(page)
    assert shown.evaluate(MISPLACED) == []
    expect(page.locator(f".wg-still.wg-{kind}")).to_be_hidden()


def test_rare_probabilities_are_taken_as_typed(page):
    shown = explorer(page, "venn")
    for label, typed in zip(SIX, ["0.004"] * 3 + ["0.001"] * 3, strict=True):
        retype(box(shown, label), typed)
    expect(words(shown)).to_contain_text("S = 0.000388")
    assert [box(shown, label).input_value() for label in SIX] == ["0.004"] * 3 + ["0.001"] * 3


@pytest.mark.parametrize("by", ["mouse", "finger", "keys"])
def test_a_circle_is_dragged_and_its_six_read_off(page, by):
    shown = explorer(page, "venn")
    example(shown, "Example", "three related words")
    expect(words(shown)).to_contain_text("S = 0.0311")
    (x, y), top = middle(mark(shown, "move 1")), shown.bounding_box()["y"]
    if by == "mouse":
        drag(page, (x + 25, y + 25), 30, 0)
    elif by == "finger":
        touch = page.context.new_cdp_session(page).send
        for kind, step in (("touchStart", 0), *(("touchMove", n) for n in (10, 20, 30))):
            points = [{"x": x + 25 + step, "y": y + 25 + step / 2}]
            touch("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        mark(shown, "move 1").focus()
        for _ in range(10):
            page.keyboard.press("ArrowRight")
    page.wait_for_function(
        "([e, x]) => { const b = e.getBoundingClientRect(); return b.x + b.width / 2 > x + 29 }",
        arg=[mark(shown, "move 1").element_handle(), x],
    )
    page.wait_for_timeout(500)
    six = [float(box(shown, label).input_value()) for label in SIX]
    assert six[:3] == [0.35, 0.25, 0.15] and six[3] < 0.08
    expect(words(shown)).to_contain_text(f"S = {venn.center_area(*six):.3g}.")
    assert shown.bounding_box()["y"] == top  # the page did not scroll


@pytest.mark.parametrize(
    ("kind", "label", "typed", "message"),
    [
        ("neighbors", "Phrase", "cryptocurrency", "No word of the text is known"),
        ("sentences", "Words", "the old cryptocurrency", "cryptocurrency"),
        ("venn", "P(AB)", "0.9", "No three events"),
        ("projection", "Hypothesis", "cryptocurrency", "No word of the hypothesis is known"),
    ],
)
def test_a_picture_of_other_input_is_dimmed_and_its_report_cleared(
    page, kind, label, typed, message
):
    shown = explorer(page, kind)
    before = box(shown, label).input_value()
    retype(box(shown, label), typed)
    expect(shown.locator(".wg-message")).to_contain_text(message)
    expect(words(shown)).to_have_text("")
    expect(shown.locator(".wg-panels")).to_have_css("opacity", "0.25")
    field, note = box(shown, label).bounding_box(), shown.locator(".wg-message").bounding_box()
    assert 0 <= note["y"] - field["y"] - field["height"] < 12
    assert shown.bounding_box()["height"] <= room(page)
    box(shown, label).fill(before)
    expect(shown.locator(".wg-panels")).to_have_css("opacity", "1")


def test_a_click_travels_to_a_word(page, space):
    shown, scaled = explorer(page, "neighbors"), space.scaled(1)
    box(shown, "Phrase").fill("river")
    word = scaled.nearest("river", 12)[0][2]
    shown.locator("svg").last.get_by_text(word, exact=True).click()
    expect(box(shown, "Phrase")).to_have_value(word)
    expect(words(shown)).to_contain_text(", ".join(scaled.nearest(word, 12)[0]))


def test_the_longest_rte_text_shows_whole(page, space):
    shown, texts = explorer(page, "projection"), wg.rte("rte1_dev")["text"]
    longest = int(texts.str.len().argmax())
    box(shown, "RTE pair").select_option(index=longest + 1)
    expect(box(shown, "Text")).to_have_value(texts[longest])
    expect(shown.locator("[data-switch]")).to_have_text(
        [*dict.fromkeys(space.embed(texts[longest]).tokens)]
    )
    for part in (box(shown, "Text"), shown.locator(".wg-switches")):
        assert part.evaluate("e => e.scrollHeight <= e.clientHeight + 1")
    assert shown.bounding_box()["height"] <= room(page)


def test_words_are_switched_and_pointed_at_and_a_dot_loads_its_pair(page, space):
    shown = explorer(page, "projection")
    box(shown, "Text").fill("Saturn has moons.")
    box(shown, "Hypothesis").fill("<marquee>planet</marquee> $x^{ 価格")
    shown.get_by_role("button", name="moons", exact=True).click()
    p = wg.project(space, "Saturn", box(shown, "Hypothesis").input_value())
    expect(words(shown)).to_contain_text(f"parallel cosine {p.parallel_cosine:.3f}")
    assert shown.locator("marquee").count() == 0
    mark(shown, "word 1").hover()
    expect(shown.locator(".tip").first).to_have_text(
        f"planet: {p.word_fits()[1].inside:.1%} inside"
    )
    mark(shown, "cloud").tap()
    expect(words(shown)).to_contain_text("RTE labels this pair")
    p = wg.project(space, *(box(shown, label).input_value() for label in ("Text", "Hypothesis")))
    expect(words(shown)).to_contain_text(f"parallel cosine {p.parallel_cosine:.3f}")


def test_the_dependent_vector_and_its_shadow_can_be_seen(page):
    shown = explorer(page, "gram_schmidt")
    example(shown, "Vectors", "the third depends on the others")
    for step in range(2, 13):
        shown.get_by_role("button", name="Next").click()
        expect(words(shown)).to_contain_text(f"Step {step} of 12")
        assert shown.evaluate(MISPLACED) == []
        if step in (6, 7, 9):
            scene = Image.open(io.BytesIO(shown.locator("svg").first.screenshot())).convert("RGB")
            painted = {color: count for count, color in scene.getcolors(10**6)}
            assert painted[(34, 34, 34) if step == 9 else (0, 158, 115)] > (
                150 if step == 9 else 50
            )
    expect(words(shown)).to_contain_text("adds no axis")


def test_the_cut_is_dragged_across_bells_that_have_a_key(page, space):
    shown, dev, pairs = explorer(page, "threshold"), wg.rte("rte1_dev"), wg.rte("rte1_test")
    p = wg.EntailmentClassifier(space).fit(dev, dev["entails"]).predict_proba(pairs)[:, 1]
    with redrawn(shown):
        drag(page, middle(mark(shown, "cut")), -40, 0)
    page.wait_for_timeout(1000)
    hit_rate = (p > float(box(shown, "Threshold").input_value()))[pairs["entails"]].mean()
    assert hit_rate > 0.75
    expect(words(shown)).to_contain_text(f"hit rate {hit_rate:.2f}")
    expect(shown.get_by_text(f"entailed: {hit_rate:.0%} hits")).to_be_visible()


def test_marks_are_read_by_pointer_and_by_keys(page):
    shown = explorer(page, "simulation")
    mark(shown, "band").hover()
    copy = int(re.sub(r"\D", "", shown.locator(".tip").first.text_content()))
    truth = venn.simulate(10_000, 4_000)["abc"].sort_values().iloc[copy - 1]
    expect(shown.locator(".tip").nth(1)).to_have_text(f"P(ABC) = {truth:.5g}")
    shown = explorer(page, "sentences")
    mark(shown, "observed").focus()
    page.keyboard.press("Tab")
    expect(shown.locator(".tip").first).to_contain_text("counting the set")


def test_stale_drags_are_dropped(page):
    shown = explorer(page, "gram_schmidt")
    page.mouse.move(*middle(mark(shown, "tip 0")))
    page.mouse.down()
    frames = shown.locator(".wg-picture").evaluate(
        """async picture => {
            let frames = 0;
            const changes = {subtree: true, attributes: true};
            new MutationObserver(() => frames++).observe(picture, changes);
            const {x, y} = picture.getBoundingClientRect();
            for (let i = 0; i < 200; i++) picture.dispatchEvent(new PointerEvent(
                "pointermove", {pointerId: 1, clientX: x + 99 + i, clientY: y + 99}));
            await new Promise(done => setTimeout(done, 2000));
            return frames;
        }"""
    )
    page.mouse.up()
    assert 1 <= frames <= 3


def test_keys_in_an_explorer_are_not_shortcuts(page):
    cells = "jupyterapp.shell.currentWidget.model.toJSON().cells.map(c => c.cell_type + c.source)"
    before = page.evaluate(cells)
    for kind in SEVEN:
        parts = explorer(page, kind).locator("input, select, textarea, button:enabled, [tabindex]")
        for part in {
            part.evaluate("e => e.tagName + e.type"): part for part in parts.all()
        }.values():
            part.evaluate("e => e.focus()")
            page.keyboard.type("bmdd")
            assert page.evaluate(cells) == before, kind
            if part.count() and part.evaluate("e => ['text', 'textarea'].includes(e.type)"):
                part.fill(part.input_value().replace("bmdd", ""))


def test_they_follow_a_dark_theme_and_reflow_on_a_phone(page):
    page.evaluate(
        "window.jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
    )
    expect(explorer(page, "venn").locator("text").first).to_have_css("fill", "rgb(236, 236, 236)")
    command(page, "application:toggle-left-area")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_timeout(1000)
    for kind in SEVEN:
        shown = explorer(page, kind)
        edges = [
            part.bounding_box() for part in shown.locator("svg, input, select, textarea").all()
        ]
        assert all(edge["x"] + edge["width"] <= 390 for edge in edges), kind
        assert all(svg.bounding_box()["width"] > 260 for svg in shown.locator("svg").all()), kind
    page.set_viewport_size(SCREEN)


def test_reopened_with_its_kernel_it_is_alive_and_its_still_keeps_up(page, server, workbook):
    command(page, "docmanager:save")
    open_notebook(page, server, "seven")
    shown = explorer(page, "neighbors")
    box(shown, "Phrase").fill("violin")
    expect(words(shown)).to_contain_text("violin")
    expect(page.locator(".wg-still.wg-neighbors")).to_contain_text("Phrase violin")
    command(page, "docmanager:save")
    assert '"text": "violin"' in (workbook / "notebooks" / "seven.ipynb").read_text("utf-8")


def test_reopened_with_no_kernel_each_shows_the_state_that_it_was_left_in(page, server, workbook):
    shown = explorer(page, "venn")
    example(shown, "Example", "a lens")
    expect(words(shown)).to_contain_text("whole overlap")
    with redrawn(shown):
        drag(page, middle(mark(shown, "resize 2")), 0, 12)
    page.wait_for_timeout(1000)
    left = {kind: words(explorer(page, kind)).inner_text() for kind in SEVEN}
    c = box(shown, "P(C)").input_value()
    command(page, "docmanager:save")
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")

    path = workbook / "notebooks" / "seven.ipynb"
    saved = json.loads(path.read_text(encoding="utf-8"))
    assert saved["cells"][5]["outputs"][-1]["data"][MIME]["values"]["c"] == float(c) < 0.2
    saved["cells"][0]["source"] = "# Sent by someone else, and so not trusted."
    path.with_stem("sent").write_text(json.dumps(saved), encoding="utf-8")
    for notebook in ("seven", "sent"):
        open_notebook(page, server, notebook)
        page.wait_for_timeout(3000)  # JupyterLab waits for two seconds before it gives a widget up
        assert "widget" not in page.locator(".jp-Notebook").inner_text()
        for kind, report in left.items():
            still = page.locator(f".wg-still.wg-{kind}")
            assert " ".join(report.split()) in " ".join(still.inner_text().split())
            assert still.locator("img").first.evaluate("e => e.naturalWidth * e.clientWidth") > 0
    picture = page.locator(".wg-still.wg-venn img").last.get_attribute("src").split(",")[1]
    assert re.search(r"S = ([\d.]+\d)", left["venn"])[1] in base64.b64decode(picture).decode()
    assert left["venn"].split(". ")[1] in wg.export_notebook(path).read_text(
        encoding="utf-8"
    ).replace("&#39;", "'")
