from xml.etree import ElementTree

import pandas as pd
import pytest

import wordgeom as wg
from wordgeom import explore

ODD = [
    "",
    " \n\t",
    "<b>oil</b> $x^{",
    "Привет 世界 🙂",
    "oil\x00\r\nrose",
    "oil " * 400,
    "x" * 1900,
]


@pytest.fixture
def projection(space):
    return explore.ProjectionExplorer(space)


def test_typing_shows_the_librarys_numbers(projection, space):
    text, hypothesis = "Oil prices fell in Zindle.", "Crude is cheap."
    projection.text.value, projection.hypothesis.value = text, hypothesis
    projection.dims.value = 100
    small, pairs = space.truncate(100), wg.rte("rte1_dev")
    p = wg.project(small, text, hypothesis)
    model = wg.EntailmentClassifier(small).fit(pairs, pairs["entails"])
    chance = model.predict_proba(pd.DataFrame({"text": [text], "hypothesis": [hypothesis]}))[0, 1]
    for shown in (f"{p.perpendicular_length:.3f}", f"{p.cosine:.3f}", f"{chance:.2f}"):
        assert f"<b>{shown}</b>" in projection.report.value
    assert "zindle" in projection.message.value and not projection.picture.stale


@pytest.mark.parametrize("features", ["residual", "wordnet"])
def test_the_other_models_mark_unsupported_words(space, reader, features):
    pair = "A dog sleeps in the garden.", "A dog sleeps in the Kitchen."
    explorer = explore.ProjectionExplorer(space, *pair, features=features)
    chance = wg.rte_model(space, features).judge(*pair).probability
    report = f"<b>{chance:.2f}</b>. Unsupported (✗): <mark>Kitchen</mark> (missing)."
    assert report in explorer.report.value
    assert [text for text in reader(explorer).texts if "✗" in text] == ["✗ kitchen"]


def test_it_says_why_the_model_differs_from_the_bars(space):
    pair = "A horse drank cold water.", "An animal drank hot water."
    report = explore.ProjectionExplorer(space, *pair, features="wordnet").report.value
    assert "<mark>hot</mark> (opposite). Implied by the text: animal." in report


def test_searching_picking_and_editing_a_pair(projection):
    pairs = wg.rte("rte1_dev")
    projection.search.value = "OIL prices"
    both = (pairs["text"] + " " + pairs["hypothesis"]).str.lower()
    found = pairs.index[both.str.contains("oil") & both.str.contains("prices")].tolist()
    assert [row for _, row in projection.pair.options[1:]] == found
    projection.pair.value = found[1]
    assert projection.hypothesis.value == pairs["hypothesis"][found[1]]
    assert f"pair <b>{str(pairs['entails'][found[1]]).lower()}" in projection.report.value
    projection.search.value = "zorblat"
    assert projection.pair.value == found[1]
    projection.hypothesis.value = "Oil was traded."
    assert projection.pair.index == 0 and "labels this pair" not in projection.report.value


def test_a_dot_loads_its_pair(projection, space, reader):
    pair = wg.rte("rte1_dev").iloc[40]
    p = wg.project(space, pair["text"], pair["hypothesis"])
    reader(projection).point("cloud", (p.perpendicular_length, p.parallel_cosine), "click")
    assert (projection.pair.value, projection.text.value) == (40, pair["text"])


def test_pointing_at_a_word_says_what_explains_it(projection, space, reader):
    fit = wg.project(space, projection.text.value, "planet").word_fits()[0]
    reader(projection).point("word 2")
    first, *rest = reader(projection).tip
    assert first == f"planet: {fit.inside:.1%} inside"
    assert " ".join(rest) == f"explained by {', '.join(fit.explained_by)}"


def test_switching_words_off_and_on(projection, space):
    start = projection.picture.value
    words = space.embed(projection.text.value).tokens
    for word in words[:-1]:
        projection.send_event({"type": "switch", "target": word})
    p = wg.project(space, "telescope", projection.hypothesis.value)
    assert f"{p.parallel_cosine:.3f}" in projection.report.value
    projection.send_event({"type": "switch", "target": words[-1]})
    assert projection.picture.stale and 'aria-pressed="true"' not in projection.picture.value
    for word in words:
        projection.send_event({"type": "switch", "target": word})
    assert projection.picture.value == start


def test_a_full_span_gets_no_probability(projection):
    projection.dims.value, projection.pair.value = 10, 0
    projection.text.value += " on world markets this week"
    assert "fills the space" in projection.message.value and projection.report.value == ""


def test_odd_text_is_shown_as_text_or_gets_a_message(projection, space):
    near = explore.NeighborsExplorer(space)
    for explorer, name in ((near, "text"), (projection, "text"), (projection, "hypothesis")):
        for text in [*ODD, "oil " * 9000]:
            explorer.send_event({"type": "set", "name": name, "value": text})
            ElementTree.fromstring(f"<div>{explorer.picture.value}</div>")
            assert "<b>oil</b>" not in explorer.report.value + explorer.message.value
        assert "36,000 characters" in explorer.message.value and explorer.report.value == ""
        explorer.controls[name].value = "oil"
        assert explorer.message.value == ""


def test_neighbors_and_travelling_to_one(space, reader):
    explorer = explore.NeighborsExplorer(space)
    explorer.text.value, explorer.common.value, explorer.dims.value = "river bank", False, 50
    near = space.truncate(50).neighbors("river bank", 12, min_count=1)
    assert ", ".join(near["word"]) in explorer.report.value
    assert {f"{cosine:.2f}" for cosine in near["cosine"]} <= {*reader(explorer).texts}
    reader(explorer).press("map 3", "Enter")
    assert explorer.text.value == near["word"][3]
    assert f"river bank → {near['word'][3]}" in explorer.report.value


def test_explorers_open_on_a_space_that_knows_little(axes_space):
    assert "No word of the text" in explore.ProjectionExplorer(axes_space).message.value
    for hypothesis in ("purple", "red", "blue"):  # partly inside, wholly, and not at all
        explorer = explore.ProjectionExplorer(axes_space, "red", hypothesis)
        assert "Too few" in explorer.report.value and "nan" not in explorer.picture.value
    assert "Nearest to" in explore.NeighborsExplorer(axes_space).report.value
