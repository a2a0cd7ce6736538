import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgeom import venn

TOY = ["The cat sat.", "The cat ran, the dog ran!", "A dog sat", "the end"]
corpora = st.lists(st.lists(st.sampled_from("abcdef"), min_size=1), min_size=1, max_size=20)


def test_a_sentence_is_a_set_of_words():
    counts = venn.SentenceCounts(TOY)
    assert counts.words[:2] == ["the", "cat"]
    assert counts.count("THE") == 3
    assert counts.count("cat the cat") == counts.count(["The", "cat"]) == 2
    assert counts.count("cat unicorn") == 0
    assert counts.tables(["the cat dog"], 0)[0] * 4 == pytest.approx(
        np.array([[3, 2, 1], [2, 2, 1], [1, 1, 2]])
    )


@given(corpora, st.sets(st.sampled_from("abcdef"), min_size=1))
def test_counts_agree_with_sets(sentences, words):
    expected = sum(words <= set(sentence) for sentence in sentences)
    assert venn.SentenceCounts(sentences).count(words) == expected


def test_the_smoothing_rule():
    counts = venn.SentenceCounts(TOY)
    pairs = list(itertools.combinations(counts.words, 2))
    by_chance = sum(counts.count(x) * counts.count(y) / 4 for x, y in pairs)
    assert counts.lift == pytest.approx(sum(map(counts.count, pairs)) / by_chance)
    e = counts.lift * 2 * 1 / 4
    w = 2 * math.sqrt(e)
    assert counts.estimate("cat end", smoothing=2) * 4 == pytest.approx(e * w / (e + w))
    assert counts.estimate("cat end", smoothing=0) == 0


def test_an_unseen_pair_never_makes_words_impossible():
    rng = np.random.default_rng(0)
    counts = venn.SentenceCounts([f"w{i}" for i in rng.zipf(1.3, 8)] for _ in range(300))
    for size in (3, 6, 30):
        sets = venn.random_sets(counts.words, size, 100)
        assert (venn.joint(counts.tables(sets, 0)) == 0).mean() > 0.9
        assert (venn.joint(counts.tables(sets)) > 0).all()


@given(corpora, st.sampled_from(["venn", "max_entropy", "markov"]))
def test_any_corpus_gives_a_probability(sentences, method):
    counts = venn.SentenceCounts(sentences)
    assert 0 <= counts.estimate(counts.words, method) <= 1 + 1e-12


def test_the_order_of_typing_does_not_matter_even_for_equally_common_words():
    rng = np.random.default_rng(0)
    columns = [rng.permutation([word] * 20 + ["x"] * 30) for word in "abcd"]
    counts = venn.SentenceCounts(zip(*columns, strict=True))
    assert len({counts.estimate(words) for words in itertools.permutations("abcd")}) == 1


@pytest.mark.parametrize("method", venn.METHODS)
def test_a_set_never_gets_more_than_its_subsets(method):
    rng = np.random.default_rng(0)
    counts = venn.SentenceCounts([f"w{i}" for i in rng.zipf(1.3, 8)] for _ in range(300))
    for words in venn.random_sets(counts.words[:40], 7, 5):
        fewer = [counts.estimate(some, method) for some in itertools.combinations(words, 6)]
        assert counts.estimate(words, method) <= min(fewer)


def test_three_words_get_the_methods_own_estimate_and_thirteen_are_refused():
    counts = venn.SentenceCounts([*TOY, "a b c d e f g h i j k l m"])
    assert counts.estimate("the cat dog") == venn.joint(counts.tables(["cat dog the"])[0])
    assert counts.estimate("a b c d e f g h i j k l") > 0
    with pytest.raises(ValueError, match="at most 12 different words, not 13"):
        counts.estimate("a b c d e f g h i j k l m")


def test_underflow_is_not_passed_off_as_impossibility():
    counts = venn.SentenceCounts(f"w{i} x" for i in range(1000))
    assert counts.estimate(counts.words[:30], "independence") > 0
    with pytest.raises(ValueError, match="too small"):
        counts.estimate(counts.words[:200], "independence")


def test_bad_input():
    counts = venn.SentenceCounts(TOY)
    for call, message in [
        (lambda: counts.estimate("the unicorn sat"), "“unicorn”"),
        (lambda: counts.estimate("?!"), "at least one word"),
        (lambda: counts.estimate(None), "must be a str"),
        (lambda: counts.estimate([f"w{i}" for i in range(999)]), "at most"),
        (lambda: counts.estimate("the cat", smoothing=-1), "smoothing"),
        (lambda: counts.tables(["the cat", "the"]), "same number"),
        (lambda: venn.SentenceCounts("one string"), "list of sentences"),
        (lambda: venn.SentenceCounts(["", "..."]), "no words"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_brown_halves_share_out_the_corpus():
    counts, held_out = venn.brown_halves()
    assert len(counts) == len(held_out) > 28_000
    assert counts.words[:2] == held_out.words[:2] == ["the", "of"]
    assert len(set(counts.sentences) & set(held_out.sentences)) < 0.01 * len(counts)
