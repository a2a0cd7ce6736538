import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_poisson_deviance

from wordgeom import venn


def two_topics(seed):
    """Each sentence takes five words from one of two separate vocabularies."""
    rng = np.random.default_rng(seed)
    return venn.SentenceCounts(
        [f"{topic}{i}" for i in rng.choice(15, 5, replace=False)] for topic in "xy" * 1000
    )


def test_deviance_agrees_with_scikit_learn():
    scores = pd.DataFrame({"observed": [0, 3, 1, 10], "guess": [0.5, 2.0, 0.0, 12.0]})
    expected = mean_poisson_deviance(scores["observed"], [0.5, 2, 0.01, 12])
    assert venn.deviance(scores).to_dict() == {"guess": pytest.approx(expected)}


def test_the_sentence_that_a_set_came_from_is_left_out():
    counts = venn.SentenceCounts(["a b c", "a b", "c", "d"])
    held_out = venn.SentenceCounts(["c z b a", "a b c", "d"])
    sets = venn.sets_from_sentences(held_out, counts.words, 3, 20)
    assert set(sets) == {("c", "b", "a"), ("a", "b", "c")}
    scores = venn.score(counts, held_out, sets, drawn_from_held_out=True)
    assert list(scores) == ["observed", "counting", *venn.METHODS]
    assert scores.loc[0, ["observed", "counting", "independence"]].tolist() == pytest.approx(
        [1, 2 / 4, 2 / 8]
    )


def test_pairs_help_when_words_come_in_topics():
    counts, held_out = two_topics(0), two_topics(1)
    sets = venn.random_sets(counts.words, 3, 300)
    assert sets == venn.random_sets(counts.words, 3, 300)
    deviance = venn.deviance(venn.score(counts, held_out, sets))
    assert deviance["max_entropy"] < deviance["independence"] / 3
    # Half of the new words are from the other topic, and those are nearly always caught.
    wins = venn.replacement_test(counts, held_out, 500).mean()
    assert wins["max_entropy"] > 0.7 > 0.6 > wins["independence"] > 0.4


def test_too_little_text_is_explained():
    counts = venn.SentenceCounts(["a b", "c d"])
    with pytest.raises(ValueError, match="No sentence holds 3"):
        venn.sets_from_sentences(counts, counts.words, 3, 1)
    with pytest.raises(ValueError, match="No held-out sentence"):
        venn.replacement_test(counts, counts)
