"""The two explorers that count: simulated trials, and real sentences."""

import math

import numpy as np
import pytest

from wordgeom import venn
from wordgeom.explore import SentenceExplorer, SimulationExplorer
from wordgeom.explore.simulation import COPIES, MODELS


def test_the_simulation_shows_the_librarys_numbers():
    explorer = SimulationExplorer()
    explorer.model.value, explorer.trials.value, explorer.k.value = "dependent", math.inf, 0.7
    runs = venn.simulate(math.inf, COPIES, "dependent")
    assert explorer.runs.equals(runs)
    error = np.sqrt(((0.7 * (runs["area"] + runs["area"] ** 2) - runs["abc"]) ** 2).mean())
    for shown in (f"<b>{error:.2g}<", f"<b>{venn.fit_k(runs['area'], runs['abc']):.4f}<"):
        assert shown in explorer.report.value
    assert f"{runs['area'].isna().sum():,} of 4,000" in explorer.report.value


def test_every_model_has_a_picture_with_few_trials_and_with_endless():
    explorer = SimulationExplorer()
    for explorer.model.value in MODELS:
        for explorer.trials.value in (100, math.inf):
            assert not explorer.picture.stale and "nan" not in explorer.picture.value


def test_pointing_at_a_copy_reads_it(reader):
    explorer = SimulationExplorer()
    copy = explorer.runs.sort_values("abc", kind="stable").iloc[1234]
    reader(explorer).point("band", (1234, copy["area"]))
    assert reader(explorer).tip[:3] == [
        "copy 1,235",
        f"P(ABC) = {copy['abc']:.5g}",
        f"S = {copy['area']:.5g}",
    ]
    explorer.send_event({"type": "point", "target": ""})
    assert reader(explorer).tip == []


@pytest.fixture
def sentences():
    rng = np.random.default_rng(0)
    words = np.array(["red", "green", "blue", "black", "white"])
    halves = ([[*words[rng.random(5) < 0.4], "ink"] for _ in range(300)] for _ in range(2))
    return SentenceExplorer(*map(venn.SentenceCounts, halves), "red green blue")


def test_sentences_show_the_librarys_estimates_and_the_true_count(sentences, reader):
    sentences.words.value, sentences.smooth.value = "Red, green; BLUE black", False
    four = ("red", "green", "blue", "black")
    truth = sum({*four} <= {*sentence} for sentence in sentences.held_out.sentences)
    assert f"<b>{truth}</b> hold all 4 words" in sentences.report.value
    scores = venn.score(sentences.counts, sentences.held_out, [four], smoothing=0).iloc[0]
    assert {f"{count:.3g}" for count in scores} <= {*reader(sentences).texts}
    reader(sentences).point("kirkwood")
    assert reader(sentences).tip[0] == f"Kirkwood: {scores['kirkwood']:.5g} sentences"


def test_pointing_at_an_overlap_reads_its_count(sentences, reader):
    table = sentences.counts.tables(["red green blue"])[0]
    centers = venn.layout(*table.diagonal(), *table[np.triu_indices(3, 1)]).centers
    reader(sentences).point("circles", centers.mean(axis=0))
    count = sentences.counts.count("red green blue")
    assert reader(sentences).tip == ["red + green + blue", f"in {count} of the counted sentences"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [("red green zorblat", "zorblat"), ("red red green", "between 3"), ("x" * 3000, "3,000")],
)
def test_other_words_dim_the_picture(sentences, typed, message):
    sentences.words.value = typed
    assert message in sentences.message.value
    assert (sentences.picture.stale, sentences.report.value) == (True, "")
