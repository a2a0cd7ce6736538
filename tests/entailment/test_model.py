import json

import numpy as np
import pytest
from scipy.optimize import minimize

import wordgeom as wg
from wordgeom.entailment import fit_logistic, pair_features
from wordgeom.text.embedding import known_share


@pytest.fixture(scope="module")
def pairs():
    return wg.rte("rte1_dev").head(150)


@pytest.mark.parametrize("features", ["paper", "overlap", "wordnet"])
def test_a_saved_model_gives_the_same_answers(space, pairs, features, tmp_path):
    fitted = wg.EntailmentClassifier(space, features).fit(pairs, pairs["entails"])
    fitted.save(tmp_path / "mine.json")
    again = wg.load_model(tmp_path / "mine.json", space)
    assert again.explain(pairs).equals(fitted.explain(pairs))
    assert again.summary().equals(fitted.summary())
    assert (tmp_path / "mine.json").stat().st_size < 3000


def test_the_probability_is_the_regression_on_the_features(space, pairs):
    short = pairs[pairs["text"].str.split().str.len() <= 50]
    model = wg.rte_model(space)
    constant, *weights = model.to_json()["coefficients"].values()
    log_odds = constant + pair_features(space, short, "wordnet") @ weights
    np.testing.assert_allclose(model.predict_proba(short)[:, 1], 1 / (1 + np.exp(-log_odds)))


def test_another_space_is_refused(space, axes_space, pairs, tmp_path):
    wg.EntailmentClassifier(space).fit(pairs, pairs["entails"]).save(tmp_path / "mine.json")
    for other in (axes_space, space.truncate(299), space.scaled(1), [space, space]):
        with pytest.raises(ValueError, match="another space"):
            wg.load_model(tmp_path / "mine.json", other)


def test_files_that_are_not_models(space, tmp_path):
    path, good = (
        tmp_path / "mine.json",
        wg.rte_model(space).to_json() | {"format": "wordgeom model", "version": 1},
    )
    for bad in ("", "[1]", json.dumps(good)[:200], json.dumps(good | {"coefficients": {}})):
        path.write_text(bad)
        with pytest.raises(ValueError, match="not a model"):
            wg.load_model(path, space)
    path.write_text(json.dumps(good | {"version": 99}))
    with pytest.raises(ValueError, match="newer wordgeom"):
        wg.load_model(path, space)


@pytest.mark.parametrize("ceiling", [0.0, [-2.0, 0.3, 0.0]])
def test_a_fit_under_ceilings_against_a_general_optimiser(ceiling):
    rng = np.random.default_rng(0)
    x = rng.standard_normal((400, 3)) * [1, 2, 0.5] + 1
    y = x @ [-1, 0.5, -0.4] + rng.logistic(size=400) > 0

    def loss(b):
        return np.logaddexp(0, np.where(y, -1, 1) * (b[0] + x @ b[1:])).sum()

    bounds = [(None, None), *((None, top) for top in np.broadcast_to(ceiling, 3))]
    expected = minimize(loss, np.full(4, -2.0), bounds=bounds, tol=1e-14).x
    np.testing.assert_allclose(
        fit_logistic(x, y, ceiling=ceiling).coefficients, expected, atol=1e-4
    )


def test_known_and_unknown_words_count_alike(axes_space):
    assert known_share(axes_space, ["red zork zork zork"]) == 0.25
    assert known_share(axes_space, ["the red red red", "zork"]) == 0.75
