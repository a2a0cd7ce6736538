import numpy as np
import pandas as pd
import pytest
from scipy.linalg import orth

import wordgeom as wg
from wordgeom.entailment.metrics import METRICS
from wordgeom.text.embedding import Embedding


def test_a_three_four_five_triangle(axes_space):
    p = wg.project(axes_space, "the red and green zindle", "purple blorf")
    assert (p.perpendicular_length, p.parallel_length) == pytest.approx((4, 3))
    assert (p.parallel_cosine, p.cosine) == pytest.approx((0.6, 0.6 / 2**0.5))
    assert (p.unknown_words, p.reason, p.rank) == (("zindle", "blorf"), "", 2)


def test_words_are_explained(axes_space):
    fits = wg.project(axes_space, "red green", "purple yellow black green").word_fits()
    assert [fit.inside for fit in fits] == pytest.approx([0.36, 1, 0, 1])
    assert [set(f.explained_by) for f in fits] == [{"red"}, {"red", "green"}, set(), {"green"}]


def test_rows_without_an_answer_stay_and_say_why(axes_space):
    rows = {
        "is known: zindle": ("red", "zindle"),
        "text is empty": (None, "red"),
        "hypothesis is empty": ("red", "the"),
        "fills the space": ("red green blue black", "purple"),
        "add up to zero": ("green", "red cyan"),
        "": ("red", "purple"),
    }
    table = wg.basis_metrics(axes_space, pd.DataFrame(rows.values(), rows, ["text", "hypothesis"]))
    assert all(expected in reason for expected, reason in table["reason"].items())
    assert table[METRICS].iloc[:-1].isna().all(axis=None)
    assert table["perpendicular_length"].iloc[-1] == pytest.approx(4)


def test_real_pairs_against_a_dense_svd(space):
    pairs = wg.rte("rte1_dev")
    expected = []
    for text, hypothesis in zip(pairs["text"], pairs["hypothesis"], strict=True):
        words, h = space.embed(text).vectors, space.embed(hypothesis).vectors.sum(axis=0)
        q = orth((words / np.linalg.norm(words, axis=1, keepdims=True)).T, rcond=1e-6)
        t, parallel, length = words.sum(axis=0), q @ (q.T @ h), np.linalg.norm
        expected.append(
            [length(h - parallel), length(parallel) / length(h), t @ h / length(t) / length(h)]
        )
    np.testing.assert_allclose(wg.basis_metrics(space, pairs)[METRICS], expected, atol=1e-7)


def test_both_cosines_agree(space):
    pair = ("oil prices rose and oil fell", "crude is cheap")
    assert wg.project(space, *pair).cosine == pytest.approx(space.cosine(*pair))


def test_any_object_with_embed_is_a_space():
    class Letters:
        dims = 3

        def embed(self, text):
            return Embedding(tuple(text), np.eye(3)[["abc".index(c) for c in text]], ())

    assert wg.project(Letters(), "ab", "acc").perpendicular_length == pytest.approx(2)


def test_bad_input(axes_space):
    assert wg.basis_metrics(axes_space, pd.DataFrame(columns=["text", "hypothesis"])).empty
    with pytest.raises(ValueError, match="limit"):
        wg.project(axes_space, "red " * 300_000, "red")
    with pytest.raises(ValueError, match="str"):
        wg.project(axes_space, None, "red")
    with pytest.raises(ValueError, match="Expected a space"):
        wg.project("red", "green", "blue")
    with pytest.raises(ValueError, match="columns"):
        wg.basis_metrics(axes_space, pd.DataFrame({"premise": ["red"]}))


def test_coherence(axes_space):
    table = wg.coherence(axes_space, "Red. Purple! Zindle? Red.\n\nGreen. Black. Yellow.")
    nan = np.nan
    np.testing.assert_allclose(table["relevance"], [0, 0.6, nan, 1, 0, 0, nan])
    np.testing.assert_allclose(table["informativity"], [1, 0.8, nan, 0, 1, 1, nan])
    np.testing.assert_allclose(table["cosine"], [nan, 0.6, nan, nan, 0, 0, 0])
    assert "zindle" in table["reason"][2] and "all 4 dimensions" in table["reason"][6]


def test_sentences_do_not_end_at_abbreviations(axes_space):
    sentences = ["Dr. J. Red paid $3.50 in the U.S. today.", "“Green!”", "Acme Inc. is blue."]
    assert wg.coherence(axes_space, " ".join(sentences))["sentence"].tolist() == sentences
