import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score

import wordgeom as wg
from wordgeom.entailment import pair_features


def frame(*pairs):
    return pd.DataFrame(pairs, columns=["text", "hypothesis"])


@pytest.fixture(scope="module")
def pairs():
    return wg.rte("rte3_dev")


def test_residual_features_by_hand(axes_space):
    pair = ("It is not red, pale or green.", "Reds, greens, purple, Zindle 42")
    row = pair_features(axes_space, frame(pair), "residual").iloc[0]
    expected = {
        "mean_residual": (6 * 0.8 + 6 + 2) / (4 + 6 + 6 + 6 + 2),
        "largest_residual": 1,
        "name_residual": 2,
        "number_residual": 1,
        "parallel_cosine": 0.6,
        "negation_mismatch": 1,
        "log_gap": np.log(3),
        "log_text_length": np.log(7),
    }
    assert row.to_dict() == pytest.approx(expected)


def test_overlap_needs_no_space():
    table = pair_features(None, frame(("Cats sleep", "the cats purr"), ("", "x")), "overlap")
    np.testing.assert_array_equal(table["overlap"], [0.5, np.nan])


def test_remembered_features_belong_to_their_space(axes_space):
    pair = frame(("red", "purple"))
    found = [
        pair_features(s, pair).iloc[0, 0] for s in (axes_space, axes_space.truncate(2), axes_space)
    ]
    assert found == pytest.approx([4, 0, 4])


@pytest.mark.parametrize("features", ["paper", "cosine", "residual"])
def test_an_unscorable_pair_is_never_entailed(space, pairs, features):
    odd = frame(
        ("Oil rose.", "Zindle blorfs"), ("", "Oil rose."), (" ".join(space.words[:600]), "oil")
    )
    mixed = pd.concat([odd.assign(entails=True), pairs])
    model = wg.EntailmentClassifier(space, features).fit(mixed, mixed["entails"])
    clean = clone(model).fit(pairs, pairs["entails"])
    assert model.n_skipped_ == 3
    assert np.isnan(model.predict_proba(odd)).all() and not model.predict(odd).any()
    np.testing.assert_allclose(model.predict_proba(mixed)[3:], clean.predict_proba(pairs))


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
