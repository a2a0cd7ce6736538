import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

import wordgeom as wg
from wordgeom.search import stems

NOTES = {
    "clinic": "The doctor examined the patient and prescribed medicine.",
    "bank": "The central bank raised interest rates to curb inflation.",
    "farm": "Farmers harvested wheat and barley. Quorvath drove the tractor.",
    "blank": " ",
    "concert": "The orchestra played a symphony in the concert hall.",
}


def tf_idf(texts, queries):
    def terms(text):
        return stems([word for word in wg.tokenize(text) if word not in wg.STOP_WORDS])

    peer = TfidfVectorizer(analyzer=terms, sublinear_tf=True).fit(texts)
    return (peer.transform(queries) @ peer.transform(texts).T).toarray()


@pytest.mark.parametrize(
    ("query", "source"),
    [
        ("a physician treats an illness", "clinic"),  # no word in common
        ("classical music", "concert"),
        ("QUORVATH", "farm"),  # a word that the space lacks
        ("harvesting", "farm"),
    ],
)
def test_the_best_passage_comes_first(space, query, source):
    found = wg.Index(space, NOTES).search(query, n=3)
    assert list(found) == ["source", "passage", "score"]
    assert (found["source"][0], found["passage"][0]) == (source, NOTES[source])
    assert found["score"].is_monotonic_decreasing and len(found) <= 3


def test_support_explains_the_passages_that_search_finds(space):
    index, claim = wg.Index(space, NOTES), "The doctor prescribed medicine."
    found = index.support(claim, 3)
    assert found.iloc[:, :3].equals(index.search(claim, 3))
    assert found["probability"][0] > 0.5 > found["probability"][1:].max()
    wrong = index.support("The doctor prescribed whisky.").iloc[0]
    assert wrong["probability"] < 0.5 and wrong["unsupported_words"] == ("whisky",)
    assert list(index.support("zxqv")) == list(found)


def test_scores_by_hand(axes_space):
    index = wg.Index(axes_space, ["green", "purple", "red", "red", "the"])
    found = index.search("red", n=99)
    assert list(found["source"]) == ["3", "4", "2"]  # ties keep their order
    assert list(found["score"]) == pytest.approx([1, 1, 0.4 * 0.6])
    assert index.search("zork").empty


def test_shared_words_are_scikit_learns_and_the_mixture_finds_as_much(space):
    pairs = wg.rte("rte2_dev").query("entails")
    texts = list(pairs["text"].unique())
    index, peer = wg.Index(space, texts), tf_idf(texts, pairs["hypothesis"])
    ours = theirs = 0
    for text, hypothesis, cosines in zip(pairs["text"], pairs["hypothesis"], peer, strict=True):
        np.testing.assert_allclose(index.cosines(hypothesis)[0], cosines, atol=1e-12)
        ours += text in list(index.search(hypothesis, 3)["passage"])
        theirs += texts.index(text) in np.argsort(-cosines)[:3]
    assert ours >= theirs > 0.95 * len(pairs)


def test_passages_with_no_words_at_all(axes_space):
    assert wg.Index(axes_space, ["the", "?!"]).search("red").empty


def test_bad_input(axes_space):
    index = wg.Index(axes_space, ["red"])
    for call, message in [
        (lambda: index.search(" the "), "only stop words"),
        (lambda: index.search(None), "must be a str"),
        (lambda: index.search("red", 0), "n must be"),
        (lambda: wg.Index(axes_space, [""]), "no passages"),
        (lambda: wg.Index(axes_space, "notes.txt"), "read_corpus"),
        (lambda: wg.Index(["red"], ["red"]), "Expected a space"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
