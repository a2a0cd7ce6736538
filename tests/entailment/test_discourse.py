import numpy as np
import pytest

import wordgeom as wg

MEASURES = ["cosine", "relevance", "informativity"]


def random_space(words, dims):
    rows = np.random.default_rng(0).normal(size=(words, dims))
    return wg.space_from_vectors({f"w{i}": row for i, row in enumerate(rows)}), rows


@pytest.mark.parametrize("window", [1, 3, 10, 500, None])
def test_relevance_is_the_least_squares_fit_to_the_window(window):
    space, rows = random_space(70, 80)
    order = [*range(70), 3, 68]
    table = wg.coherence(space, [f"w{i}" for i in order], window)
    for i in range(1, len(order)):
        before, v = rows[order[:i][-(window or i) :]].T, rows[order[i]]
        fit = before @ np.linalg.lstsq(before, v)[0]
        legs = np.linalg.norm([fit, v - fit], axis=1) / np.linalg.norm(v)
        assert list(table.loc[i, MEASURES[1:]]) == pytest.approx(legs, abs=1e-9)


def test_by_default_unrelated_sentences_do_not_grow_relevant():
    space, _ = random_space(250, 300)
    sentences = [f"w{i}" for i in range(250)]
    recent, everything = (wg.coherence(space, sentences, *w)["relevance"] for w in ([], [None]))
    assert recent[200:].mean() == pytest.approx(np.sqrt(10 / 300), abs=0.03)
    assert everything[200:].mean() > 0.8
    assert list(recent[:11]) == pytest.approx(list(everything[:11]), abs=1e-12)


def test_an_unknown_sentence_takes_no_place_in_the_window(axes_space):
    assert wg.coherence(axes_space, "Red. Zork. Purple.", 1)["relevance"][2] == pytest.approx(0.6)
    assert "add up to zero" in wg.coherence(axes_space, "Red cyan.")["reason"][0]
    with pytest.raises(ValueError, match="window"):
        wg.coherence(axes_space, "Red.", 0)


def test_cohesion_by_hand(axes_space):
    texts = {"long": "Red. Green. Purple zork zork. Blue.", "short": "Red. Purple."}
    table = wg.cohesion(axes_space, texts | {"foreign": "Zork.", "empty": ""}).set_index("source")
    assert list(table["sentences"]) == [4, 2, 1, 0]
    assert list(table.loc["long", MEASURES]) == pytest.approx([0.8 / 3, 0.7, 0.7])
    np.testing.assert_allclose(table.loc["short", MEASURES].astype(float), [0.6, np.nan, np.nan])
    np.testing.assert_allclose(table["unknown_share"], [2 / 6, 0, 1, np.nan])
    assert [bool(reason) for reason in table["reason"]] == [False, True, True, True]


def test_length_moves_no_measure_of_sentences_in_random_order(space):
    rng = np.random.default_rng(0)
    pool = [text.rstrip(".") + "." for text in wg.rte("rte1_dev")["hypothesis"]]
    means = []
    for size, texts in ((4, 400), (200, 8)):
        shuffled = ["\n\n".join(rng.choice(pool, size, replace=False)) for _ in range(texts)]
        means.append(wg.cohesion(space, shuffled)[[*MEASURES, "unknown_share"]].mean())
    assert list(means[0]) == pytest.approx(list(means[1]), abs=0.012)


@pytest.mark.parametrize(
    ("documents", "message"), [([], "no texts"), ("Red.", "many texts"), (["Red.", 7], "not a str")]
)
def test_cohesion_refuses(axes_space, documents, message):
    with pytest.raises(ValueError, match=message):
        wg.cohesion(axes_space, documents)


def test_a_blank_essay_has_a_row_but_is_no_document(space, tmp_path):
    (folder := tmp_path / "essays").mkdir()
    (folder / "ann.txt").write_text("\n")
    (folder / "ben.txt").write_text("Rain falls. Rivers rise. Towns flood.")
    (table := tmp_path / "essays.csv").write_text("name,text\nAnn,\nBen,Rain falls on the town.\n")
    for corpus in (wg.read_corpus(folder, split="files"), wg.read_corpus(table)):
        rows = wg.cohesion(space, corpus)
        assert [n > 0 for n in rows["sentences"]] == [False, True] and rows["reason"][0]
        assert len(list(corpus)) == 1
