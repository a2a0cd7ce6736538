import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score

import wordgeom as wg
from wordgeom.english.meaning import forms
from wordgeom.entailment import pair_features
from wordgeom.text.wordnet import wordnet


def frame(*pairs):
    return pd.DataFrame(pairs, columns=["text", "hypothesis"])


@pytest.fixture(scope="module")
def pairs():
    return wg.rte("rte3_dev")


def test_residual_features_by_hand(axes_space):
    pair = ("It is not red, pale or green.", "Reds, greens, purple, Zindle 42")
    row = pair_features(axes_space, frame(pair), "residual").iloc[0]
    # "not red" denies Reds, at the least cost. Purple is 0.8 outside the span; the rest unknown.
    purple, greens, zindle = (forms(wordnet(), w).weight for w in ("purple", "greens", "zindle"))
    outside = 0.5 * 0.2 + 0.8 * purple + zindle + forms(wordnet(), "42").weight
    expected = {
        "residual_share": outside / (outside + greens),
        "name_residual": 2,
        "number_residual": 1,
        "any_unsupported": 1,
        "denial": 1,
        "broken_links": 1,
    }
    assert row.to_dict() == pytest.approx(expected)


def test_overlap_needs_no_space():
    table = pair_features(None, frame(("Cats sleep", "the cats purr"), ("", "x")), "overlap")
    np.testing.assert_array_equal(table["overlap"], [0.5, np.nan])


def test_a_space_of_ones_own_may_change():
    class Dial:
        dims, angle = 3, 0.0

        def embed(self, text):
            angle = self.angle * (text == "b")
            return wg.Embedding((text,), np.array([[np.cos(angle), np.sin(angle), 0]]), ())

    dial = Dial()
    for dial.angle in (0.3, 1.1):
        table = pair_features(dial, frame(("a", "b")))
        assert table["parallel_cosine"][0] == pytest.approx(np.cos(dial.angle))


@pytest.mark.parametrize("features", ["paper", "cosine", "residual", "wordnet"])
def test_an_unscorable_pair_is_never_entailed(space, pairs, features):
    odd = frame(("Oil rose.", "It is."), ("", "Oil rose."), ("Oil rose.", ""))
    mixed = pd.concat([odd.assign(entails=True), pairs])
    model = wg.EntailmentClassifier(space, features).fit(mixed, mixed["entails"])
    clean = clone(model).fit(pairs, pairs["entails"])
    assert model.n_skipped_ == 3
    assert np.isnan(model.predict_proba(odd)).all() and not model.predict(odd).any()
    assert model.decision_function(odd).max() < model.decision_function(pairs).min()
    np.testing.assert_allclose(model.predict_proba(mixed)[3:], clean.predict_proba(pairs))


@pytest.mark.parametrize(
    ("held", "asked", "same"),
    [
        ("Europe", "European", True),
        ("Austria", "Australia", False),
        ("Niger", "Nigeria", False),
        ("Nigeria", "Niger", False),
        ("plane", "planet", False),
        ("planes", "plan", False),
        ("universe", "university", False),
        ("employer", "employee", False),
        ("mice", "mouse", True),
        ("went", "goes", True),
        ("dequeued", "dequeues", True),
        ("giraffe", "animal", False),
        ("1,000", "1000", True),
        ("5", "-5", False),
    ],
)
def test_forms_of_a_word(axes_space, held, asked, same):
    table = pair_features(axes_space, frame((f"red {held}", f"red {asked}")), "residual")
    assert table["any_unsupported"][0] == (not same)


def test_mistakes_are_caught(space, pairs):
    model = wg.EntailmentClassifier(space, "cosine")
    with pytest.raises(ValueError, match="another order"):
        model.fit(pairs, pairs["entails"][::-1])
    with pytest.raises(ValueError, match="Fit it again"):
        model.fit(pairs, pairs["entails"]).set_params(features="overlap").predict(pairs)
    with pytest.warns(UserWarning, match="Only"):
        wg.EntailmentClassifier(space.truncate(10), penalty=1).fit(pairs, pairs["entails"])


def test_it_works_with_scikit_learn(space, pairs):
    model = wg.EntailmentClassifier([space, space.truncate(100)], "residual")
    assert clone(model).space[0] is space
    assert cross_val_score(model, pairs, pairs["entails"], scoring="roc_auc").mean() > 0.7
    grid = {"features": ["cosine", "residual"], "space": [space]}
    search = GridSearchCV(model, grid).fit(pairs, pairs["entails"])
    assert search.best_params_["features"] == "residual"


def test_a_fitted_model_can_be_pickled(pairs):
    model = wg.EntailmentClassifier(features="overlap").fit(pairs, pairs["entails"])
    assert (pickle.loads(pickle.dumps(model)).predict(pairs) == model.predict(pairs)).all()


@pytest.mark.parametrize(
    ("options", "labels", "message"),
    [
        ({"features": "best"}, [True, False], "paper, cosine"),
        ({"space": None}, [True, False], "Expected a space"),
        ({}, [True], "2 pairs but 1"),
        ({}, [True, True], "both kinds"),
    ],
)
def test_bad_input(axes_space, options, labels, message):
    model = wg.EntailmentClassifier(**{"space": axes_space} | options)
    with pytest.raises(ValueError, match=message):
        model.fit(frame(("red", "purple"), ("red", "yellow")), labels)
