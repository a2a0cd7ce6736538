import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import wordgeom as wg
from wordgeom.lsa.neighborhood import cosine_by_dims, seats
from wordgeom.lsa.space import UnknownWordsWarning

DOCUMENTS = [
    "The doctor treated the patient.",
    "A nurse treated a patient in the hospital.",
    "The surgeon and the nurse work in the hospital.",
    "The planet orbits a star.",
    "The moon orbits the planet, and the planet orbits the star.",
    "Telescopes work on the moon.",
]


@pytest.fixture
def toy():
    return wg.build_space(DOCUMENTS, dims=3)


def test_vectors_are_entropy_weights_times_rows_of_u(toy):
    counts = np.array([[wg.tokenize(d).count(w) for d in DOCUMENTS] for w in toy.words])
    p = counts / counts.sum(axis=1, keepdims=True)
    g = 1 + (p * np.log(np.where(p > 0, p, 1))).sum(axis=1) / np.log(6)
    u, s, _ = np.linalg.svd(np.log1p(counts) * g[:, None])
    np.testing.assert_allclose(toy.singular_values, s[:3])
    for power in (0, 1):
        expected, ours = g[:, None] * u[:, :3] * s[:3] ** power, toy.scaled(power).vectors
        np.testing.assert_allclose(ours @ ours.T, expected @ expected.T, atol=1e-12)


def test_a_text_is_the_sum_of_its_words(toy):
    expected = 2 * toy.vector("doctor") + toy.vector("moon")
    np.testing.assert_allclose(toy.vector("The DOCTOR, the doctor's moon"), expected)


def test_truncating_equals_building_smaller(toy):
    np.testing.assert_allclose(
        toy.truncate(2).vectors, wg.build_space(DOCUMENTS, 2).vectors, atol=1e-12
    )
    assert cosine_by_dims(toy, "doctor", "moon")[2] == pytest.approx(
        toy.truncate(2).cosine("doctor", "moon")
    )


@pytest.mark.parametrize("power", [0, 1])
def test_the_toolbox_agrees_with_itself(toy, power):
    toy = toy.scaled(power)
    others = [word for word in toy.words if word != "doctor"]
    cosines = pd.Series({word: toy.cosine("doctor", word) for word in others})
    near = toy.neighbors("doctor", n=4)
    np.testing.assert_allclose(near["cosine"], cosines.nlargest(4))
    np.testing.assert_allclose(near["cosine"], cosines[near["word"]])
    np.testing.assert_allclose(toy.compare("doctor", others)["cosine"], cosines)
    np.testing.assert_allclose(toy.similarities(toy.words).loc["doctor", others], cosines)
    assert sorted(seats(toy, "doctor", toy.nearest("doctor", 5)[0])) == [0, 1, 2, 3, 4]
    assert set(toy.neighbors("doctor", min_count=3)["word"]) == {"planet", "orbits"}


def test_unknown_words_are_named(toy):
    with pytest.warns(UnknownWordsWarning, match="zindle"):
        assert np.isnan(toy.cosine("doctor", "zindle"))
    with pytest.warns(UnknownWordsWarning, match="zindle"):
        assert toy.cosine("doctor", "doctor zindle") == pytest.approx(1)
    with pytest.raises(ValueError, match="zindle"):
        toy.neighbors("zindle")


def test_a_word_that_no_dimension_reaches_has_no_direction():
    island = [*DOCUMENTS, "quince"]
    for space in (wg.build_space(island, 2), wg.build_space(island, 7).truncate(2)):
        assert space.embed("quince doctor").unknown == ("quince",)
        assert "quince" not in set(space.neighbors("doctor", 20)["word"])


def test_equal_singular_values_relate_no_strangers():
    documents = ["cats purr", "stocks fell", "rain falls", "violins sing", "bread rises"]
    space = wg.build_space(documents, 2)
    known = [d for d in documents if space.embed(d).tokens]
    np.testing.assert_allclose(space.similarities(known), np.eye(2), atol=1e-9)


def test_a_space_treats_later_text_as_it_did_its_corpus():
    space = wg.build_space(DOCUMENTS, 2, stop_words=["Doctor"], weighting="count", min_count=2)
    embedded = space.embed("the doctor surgeon")
    assert (embedded.tokens, embedded.unknown) == (("the",), ("surgeon",))


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        (DOCUMENTS, {}, "too small for 300 dimensions.*at most 6"),
        (DOCUMENTS[:2] * 5 + DOCUMENTS[3:4], {"dims": 5}, "repeat others.*at most 3"),
        (["same words"] * 3, {"dims": 1}, "too small"),
        (["the", ""], {"dims": 1}, "too small"),
        ([], {}, "no documents"),
        ("corpus.txt", {}, "read_corpus"),
        (pd.DataFrame({"text": DOCUMENTS}), {}, "column"),
        ({"name": "some text"}, {}, "dictionary"),
        (["fine", None], {}, "Document 2"),
        (DOCUMENTS, {"dims": 0}, "dims"),
        (DOCUMENTS, {"weighting": "bm25"}, "log-entropy"),
    ],
)
def test_bad_corpora(documents, options, message):
    with pytest.raises(ValueError, match=message):
        wg.build_space(documents, **options)


def test_spaces_are_immutable_and_shared(toy):
    assert copy.deepcopy(toy) is toy
    for space in (toy, pickle.loads(pickle.dumps(toy))):
        with pytest.raises(ValueError, match="read-only"):
            space.u[0, 0] = 1


def test_to_gensim_and_back(toy):
    from gensim.models import KeyedVectors

    table, keyed = toy.to_frame(), KeyedVectors(toy.dims)
    keyed.add_vectors(list(table.index), table.to_numpy())
    expected = keyed.n_similarity(["doctor", "moon"], ["nurse"])
    for source in (keyed, table):
        cosine = wg.space_from_vectors(source).cosine("doctor moon", "nurse")
        assert cosine == pytest.approx(expected, abs=1e-6)


def test_a_borrowed_table_may_have_capitals_and_phrases():
    space = wg.space_from_vectors({"Paris": [1, 0], "new_york": [0, 1]})
    assert space.vector("in paris").tolist() == [1, 0]
    assert space.neighbors("new_york")["word"].tolist() == ["Paris"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Turkey", "Turkey"),
        ("turkey", "turkey"),
        ("We ate TURKEY in Turkey.", "turkey Turkey"),
        ("turkey in New_York, New York's house", "turkey New_York New_York house"),
        ("The New York Times in new york", "New_York_Times New_York"),
        ("a white house, the White House", "white house White_House"),
        ("It is new. York is well-known, and well known", "new well-known well"),
        ("Ice cream", "ice_cream"),
        ("C++", "C++"),
    ],
)
@pytest.mark.filterwarnings("ignore:Unknown words")
def test_a_borrowed_tables_keys_are_found_as_typed(text, keys):
    words = ["turkey", "Turkey", "new", "New_York", "New_York_Times", "white", "house"]
    words += ["White_House", "well", "well-known", "ice_cream", "C++"]
    space = wg.space_from_vectors(dict(zip(words, np.eye(len(words)), strict=True)))
    assert [words[row] for row in space.embed(text).vectors.argmax(axis=1)] == keys.split()
    assert not set(keys.split()) & set(space.neighbors(text, 20)["word"])


def test_neighbours_are_common_words_by_default(space, toy):
    for word in ("king", "bank"):
        assert space.neighbors(word).equals(space.neighbors(word, min_count=20))
    assert toy.neighbors("doctor").equals(toy.neighbors("doctor", min_count=1))
    middling = wg.build_space(DOCUMENTS * 2000 + ["doctor typo"], 3)
    assert "typo" in middling.nearest("doctor", 3, min_count=1)[0]
    assert "typo" not in middling.nearest("doctor", 3)[0]
    assert len(middling.neighbors("doctor", 50)) == len(middling.words) - 1


def test_neighbours_that_differ_by_rounding_keep_the_spaces_order():
    table = {"x": [1, 0], "far": [0, 1], "a": [1, 1 + 2e-7], "b": [3, 3], "c": [1, 1 - 2e-7]}
    space = wg.space_from_vectors(table)
    assert space.nearest("x", 4)[0] == ["a", "b", "c", "far"]
    assert space.nearest("x", 1)[0] == ["a"]
    assert wg.space_from_vectors({"x": [1]}).nearest("x")[0] == []


def test_no_html_entity_is_a_word(space):
    assert {"ntilde", "eacute", "nbsp", "oslash"}.isdisjoint(space.words)
    assert "niño" in space


@pytest.mark.parametrize("table", [{}, {"x": [1], "y": [1, 2]}, {"x": [np.nan]}, {1: [1]}, [[1]]])
def test_bad_tables(table):
    with pytest.raises(ValueError, match="must|Give"):
        wg.space_from_vectors(table)


def test_the_real_space_is_converged(space):
    matrix = wg.lsa.weigh(wg.lsa.count_words(wg.default_corpus()).matrix)[0]
    u, s = space.u[:, ::20].astype(float), space.singular_values[::20]
    residuals = np.linalg.norm(matrix @ (matrix.T @ u) - u * s**2, axis=0)
    assert (residuals < 1e-4 * s**2).all()
