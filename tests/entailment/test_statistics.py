import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.contingency_tables import mcnemar

import wordgeom as wg
from wordgeom import entailment
from wordgeom.entailment import Confusion, fit_logistic


@pytest.fixture
def sample():
    rng = np.random.default_rng(0)
    x = pd.DataFrame(rng.normal([5, 0], [3, 0.01], (567, 2)), columns=["p", "q"])
    return x, (0.3 * x["p"] - 40 * x["q"] + rng.logistic(size=567) > 1.5).to_numpy()


def test_the_papers_regression_against_statsmodels(space):
    pairs = wg.rte("rte1_dev")
    train = pairs[entailment.split(pairs["entails"])]
    for features in ("paper", "cosine"):
        x = entailment.pair_features(space, train, features)
        peer = sm.Logit(train["entails"], sm.add_constant(x)).fit(disp=False)
        ours = wg.EntailmentClassifier(space, features).fit(train, train["entails"])
        expected = np.c_[peer.params, peer.conf_int(), np.exp(peer.params), peer.pvalues]
        np.testing.assert_allclose(ours.summary(), expected, rtol=1e-6)
        assert (ours.model_.regression.chi2, ours.model_.regression.p_value) == pytest.approx(
            (peer.llr, peer.llr_pvalue)
        )
        np.testing.assert_allclose(ours.predict_proba(train)[:, 1], peer.predict())


def test_the_penalty_against_scikit_learn(sample):
    x, y = sample
    z = (x - x.mean()) / x.std(ddof=0)
    peer = LogisticRegression(C=1 / 20, tol=1e-12).fit(z, y).predict_proba(z)[:, 1]
    np.testing.assert_allclose(fit_logistic(x, y, penalty=20).probability(x), peer, atol=1e-6)


@pytest.mark.parametrize("x", [[1, 2, 3, 4], [1, 2, 2, 3]])
def test_separation_gets_a_message(x):
    with pytest.raises(ValueError, match="separate the labels"):
        fit_logistic(np.c_[x], [False, False, True, True])


def test_a_constant_feature_gets_no_weight(sample):
    x, y = sample
    expected = [*fit_logistic(x, y).coefficients, 0]
    np.testing.assert_allclose(fit_logistic(x.assign(c=7), y).coefficients, expected)


@pytest.mark.parametrize("counts", [(95, 40, 73, 51), (106, 42, 97, 63)])
def test_the_papers_tables(counts):
    table = Confusion(*counts)
    h, m, f, c = counts
    assert table.d_prime == pytest.approx(stats.norm.ppf(h / (h + m)) - stats.norm.ppf(f / (f + c)))
    peer = stats.chi2_contingency(table.to_frame(), correction=False)
    assert (table.chi2, table.p_value) == pytest.approx((peer.statistic, peer.pvalue))


def test_extreme_rates():
    assert wg.d_prime(10, 0, 0, 10) == pytest.approx(2 * stats.norm.ppf(10.5 / 11))
    assert wg.d_prime(1000, 0, 5, 0) == wg.d_prime(0, 5, 0, 1000) == 0
    for bad in ((0, 0, 1, 1), (-1, 2, 1, 1), (np.nan, 1, 1, 1)):
        with pytest.raises(ValueError):
            wg.d_prime(*bad)


def test_rates_and_curves_against_scikit_learn(sample):
    x, y = sample
    scores = x["p"].round()
    table = Confusion.of(y, scores > 4)
    assert table.f_measure == pytest.approx(metrics.f1_score(y, scores > 4))
    assert table.accuracy == pytest.approx(metrics.accuracy_score(y, scores > 4))
    assert entailment.auc(y, scores) == pytest.approx(metrics.roc_auc_score(y, scores))
    false_alarms, hits, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False)
    np.testing.assert_allclose(entailment.roc_curve(y, scores).T, [thresholds, false_alarms, hits])


@pytest.mark.parametrize("labels", [["TRUE", "FALSE"], [0, 2], pd.array([True, None], "boolean")])
def test_labels_are_never_guessed(labels):
    with pytest.raises(ValueError, match="label|Labels"):
        Confusion.of(labels, [True, False])


def test_splits_have_the_papers_class_counts(sample):
    x, y = sample
    splits = entailment.repeat_splits(x, y, 5)
    assert (splits["train_hits"] + splits["train_misses"] == 135).all()
    assert (splits["train_false_alarms"] + splits["train_correct_rejections"] == 124).all()
    assert splits["constant"].nunique() == 5


def test_cross_validation_does_not_see_its_answers():
    rng = np.random.default_rng(0)
    noise, y = pd.DataFrame(rng.normal(size=(300, 60))), rng.random(300) < 0.5
    assert entailment.auc(y, fit_logistic(noise, y, 1).probability(noise)) > 0.72
    assert entailment.cross_validate(noise, y, 1, repeats=2)["auc"] < 0.6


def test_intervals_and_the_paired_test(sample):
    x, y = sample
    p = fit_logistic(x, y).probability(x)
    exact = stats.binomtest(int(((p > 0.5) == y).sum()), len(y)).proportion_ci(method="wilson")
    interval = entailment.bootstrap(y, p, 4000).loc["accuracy", ["low", "high"]]
    np.testing.assert_allclose(interval, exact, atol=0.007)
    first, second = p > 0.5, x["q"] < 0
    peer = mcnemar(pd.crosstab(first == y, second == y))
    assert entailment.mcnemar(y, first, second).p == pytest.approx(peer.pvalue)
