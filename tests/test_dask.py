"""Counting, scoring, cohesion and indexing give the same bits on a real cluster."""

import itertools

import joblib
import pandas as pd
import pytest

import wordgeom as wg
from wordgeom.entailment import metrics, pair_features
from wordgeom.lsa import counts
from wordgeom.text import chunks

distributed = pytest.importorskip("distributed")


def tasks_done(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.parametrize("workers", [2, 3])
def test_a_cluster_changes_nothing(workers, monkeypatch):
    monkeypatch.setattr(counts, "CHUNK", 50_000)
    monkeypatch.setattr(metrics, "CHUNK", 20_000)
    monkeypatch.setattr(chunks, "CHUNK", 50_000)
    documents, pairs = list(itertools.islice(wg.default_corpus(), 400)), wg.rte("rte1_dev")
    local = wg.build_space(documents, 60)
    jobs = [
        lambda space: wg.basis_metrics(space, pairs),
        lambda space: pair_features(space, pairs, "residual"),
        lambda space: wg.cohesion(space, documents),
        lambda space: wg.Index(space, documents).search("the jury's report on the city", 400),
    ]
    expected = [job(local) for job in jobs]

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=workers, **options) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        remote = wg.build_space(documents, 60)
        done, found = [0, tasks_done(client)], []
        for job in jobs:
            found.append(job(remote))
            done.append(tasks_done(client))
        assert all(before < after for before, after in itertools.pairwise(done))

    assert remote.words == local.words and (remote.u == local.u).all()
    for ours, theirs in zip(found, expected, strict=True):
        pd.testing.assert_frame_equal(ours, theirs, check_exact=True)
