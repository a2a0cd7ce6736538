from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.stats import entropy

from wordgeom import STOP_WORDS, lsa, tokenize
from wordgeom.lsa import counts


@given(
    st.lists(st.text("ab É’n't.,1-the", max_size=40), min_size=1, max_size=8), st.integers(1, 60)
)
def test_counts_are_those_of_the_tokens_however_the_chunks_fall(documents, chunk):
    whole = lsa.count_words(documents)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "CHUNK", chunk)
        words, matrix = lsa.count_words(iter(documents))
    assert words == whole.words
    for document, column in zip(documents, matrix.toarray().T, strict=True):
        expected = Counter(w for w in tokenize(document) if w not in STOP_WORDS)
        assert Counter(dict(zip(words, column, strict=True))) == expected


def test_commonest_first_and_minimum_count():
    assert lsa.count_words(["pear fig fig", "apple pear plum fig"], min_count=2).words == [
        "fig",
        "pear",
    ]


def test_entropy_weights():
    table = np.array([[1, 1, 1], [1, 1, 0], [4, 0, 0], [5, 2, 1]])
    matrix, g = lsa.weigh(sparse.csr_array(table))
    np.testing.assert_allclose(g, 1 - entropy(table, axis=1) / np.log(3), atol=1e-12)
    np.testing.assert_allclose(matrix.toarray(), np.log1p(table) * g[:, None])
    assert g[0] == 0


def test_other_weightings():
    table = sparse.csr_array([[2, 1], [0, 3]])
    np.testing.assert_allclose(
        lsa.weigh(table, "tf-idf")[0].toarray(), [[0, 0], [0, 3 * np.log(2)]]
    )
    np.testing.assert_allclose(lsa.weigh(table, "count")[0].toarray(), table.toarray())
