from statistics import NormalDist

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_curve

import wordgeom as wg
from wordgeom.explore import ThresholdExplorer

RNG = np.random.default_rng(0)
LABELS = RNG.random(60) < 0.5
SCORES = (0.5 + 0.002 * (RNG.normal(size=60) + LABELS)).round(4)  # crowded, and with ties


def rates(explorer):
    said = explorer.threshold.value < SCORES
    return said[~LABELS].mean(), said[LABELS].mean()


def test_the_keys_visit_every_real_threshold(reader):
    explorer = ThresholdExplorer(LABELS, SCORES)
    explorer.threshold.value = 1
    expected = np.transpose(roc_curve(LABELS, SCORES, drop_intermediate=False)[:2])
    for false_alarm_rate, hit_rate in expected:
        assert rates(explorer) == pytest.approx((false_alarm_rate, hit_rate))
        table = confusion_matrix(LABELS, explorer.threshold.value < SCORES, labels=[True, False])
        d = f"{wg.d_prime(*table.ravel().tolist()):.2f}".replace("-", "−")
        assert f"hit rate <b>{hit_rate:.2f}" in explorer.report.value
        assert f"d′ <b>{d}" in explorer.report.value
        reader(explorer).press("point", "ArrowRight")


def test_the_point_and_the_cut_go_where_they_are_dragged(reader):
    explorer = ThresholdExplorer(LABELS, SCORES)
    there = roc_curve(LABELS, SCORES)[0][7], roc_curve(LABELS, SCORES)[1][7]
    reader(explorer).drag("point", (0.5, 0.5), there)
    assert rates(explorer) == pytest.approx(there)
    reader(explorer).drag("cut", (0, 0), (-0.5, 0))
    criterion = -sum(map(NormalDist().inv_cdf, rates(explorer))) / 2
    assert criterion == pytest.approx(-0.5, abs=0.1)
    for end, rate in ((-9, 1), (9, 0)):
        reader(explorer).drag("cut", (0, 0), (end, 0))
        assert rates(explorer) == (rate, rate)


def test_the_bells_have_a_key_and_a_pair_with_no_score_is_never_called_true(reader):
    explorer = ThresholdExplorer([1, 1, 1, 0, 0, 0], [1, 0.6, 0, 0.7, 0.4, np.nan])
    assert {"entailed: 67% hits", "not entailed: 33% false alarms"} <= {*reader(explorer).texts}
    reader(explorer).drag("point", (0, 0), (1, 1))
    assert {"entailed: 100% hits", "not entailed: 67% false alarms"} <= {*reader(explorer).texts}
    reader(explorer).drag("point", (1, 1), (0, 0))
    assert "hit rate <b>0.00" in explorer.report.value
    explorer.threshold.value = 7
    assert explorer.picture.stale
