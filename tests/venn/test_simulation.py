import math

import joblib
import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from scipy.stats import ks_2samp

from wordgeom import venn


@pytest.mark.parametrize("model", ["fair", "independent"])
def test_the_multinomial_draw_agrees_with_literal_trials(model):
    rng = np.random.default_rng(1)
    chances = 0.5 if model == "fair" else rng.uniform(size=(3, 3000, 1))
    a, b, c = rng.random((3, 3000, 200)) < chances
    literal = np.mean([a, b, c, a & b, a & c, b & c, a & b & c], axis=-1)
    literal = np.array([*literal, venn.center_area(*literal[:6])]).T
    drawn = venn.simulate(200, 3000, model).to_numpy()
    assert ks_2samp(drawn, literal, nan_policy="omit").pvalue.min() > 0.01
    assert np.corrcoef(drawn.T[:7]) == pytest.approx(np.corrcoef(literal.T[:7]), abs=0.08)


def test_noise_has_the_binomial_size_at_a_hundred_million_trials():
    runs = venn.simulate(1e8, 20_000)
    assert list(runs) == [*venn.SIX, "abc", "area"]
    assert runs["abc"].std() == pytest.approx(math.sqrt(1 / 8 * 7 / 8 / 1e8), rel=0.02)
    assert not runs.duplicated().any()  # chunks do not share a seed


def test_infinite_trials_give_the_same_coins_without_noise():
    exact, noisy = (venn.simulate(n, 500, "independent", highest=0.5) for n in (math.inf, 10**12))
    assert exact["abc"].to_numpy() == pytest.approx(exact["a"] * exact["b"] * exact["c"])
    assert 0.49 < exact["a"].max() < 0.5
    assert_frame_equal(exact, noisy, atol=1e-4)


def test_dependent_events_follow_the_flat_dirichlet():
    abc = venn.simulate(math.inf, 3000, "dependent")["abc"]
    assert ks_2samp(abc, np.random.default_rng(1).beta(1, 7, 3000)).pvalue > 0.01


def test_the_seed_decides():
    assert venn.simulate(100, 9, seed=3).equals(venn.simulate(100, 9, seed=3))
    assert not venn.simulate(100, 9, seed=3).equals(venn.simulate(100, 9, seed=4))


def test_a_dask_cluster_of_any_size_gives_the_same_copies():
    distributed = pytest.importorskip("distributed")
    local = venn.simulate(10**6, model="dependent")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 2}
    with (
        distributed.LocalCluster(n_workers=1, **options) as cluster,
        cluster.get_client() as client,
    ):
        for workers in (1, 2):
            cluster.scale(workers)
            client.wait_for_workers(workers)
            with distributed.get_task_stream() as tasks, joblib.parallel_config(backend="dask"):
                spread = venn.simulate(10**6, model="dependent")
            assert tasks.data
            assert_frame_equal(spread, local, check_exact=True)


def test_fit_k_is_least_squares_without_the_missing_copies():
    runs = venn.simulate(1000, 500, "dependent")
    known = runs.dropna()
    assert len(known) < len(runs)
    x = known[["area"]] + known[["area"]] ** 2
    (k,), (squares,), *_ = np.linalg.lstsq(x, known["abc"])
    assert venn.fit_k(runs["area"], runs["abc"]) == pytest.approx(k)
    error = venn.rms_error(venn.area_to_probability(runs["area"], k), runs["abc"])
    assert error == pytest.approx(math.sqrt(squares / len(known)))


@pytest.mark.parametrize(
    "options",
    [
        {"trials": 0},
        {"trials": 2.5},
        {"trials": 10**30},
        {"trials": "many"},
        {"copies": -1},
        {"copies": math.inf},
        {"model": "Fair"},
        {"seed": None},
        {"highest": 0.5},
        {"highest": 2, "model": "independent"},
    ],
)
def test_bad_settings_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        venn.simulate(**options)


@pytest.mark.parametrize(
    ("area", "message"), [([np.nan], "no copy"), ([0], "empty"), ([0.1, 0.2], "every copy")]
)
def test_k_needs_something_to_fit(area, message):
    with pytest.raises(ValueError, match=message):
        venn.fit_k(area, [0.1])


def test_the_arrays_are_the_tables_columns():
    table = venn.simulate(1000, 9000, "dependent", seed=4)
    arrays = venn.simulate_arrays(1000, 9000, "dependent", seed=4)
    assert list(arrays) == list(table)
    np.testing.assert_array_equal(np.transpose(list(arrays.values())), table)
