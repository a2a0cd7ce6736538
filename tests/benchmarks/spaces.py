"""Building a space, beside SciPy, scikit-learn and gensim."""

import tempfile
from functools import partial
from pathlib import Path

import corpora
import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LogEntropyModel, LsiModel
from gensim.utils import simple_preprocess
from measure import best_time, race, row, time_and_peak
from scipy.sparse.linalg import svds
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

import wordgeom as wg

K = 300
CORPORA = {
    "default": lambda: list(wg.default_corpus()),
    "small": corpora.small,
    "many documents": corpora.many_documents,
}


def decomposition():
    for name, documents in CORPORA.items():
        matrix = wg.lsa.weigh(wg.lsa.count_words(documents()).matrix)[0]
        ours, (_, s, _) = best_time(partial(wg.lsa.truncated_svd, matrix, K))
        peers = {}
        for solver, dtype in [
            ("arpack", "f8"),
            ("arpack", "f4"),
            ("propack", "f8"),
            ("propack", "f4"),
        ]:
            solve = partial(svds, matrix.astype(dtype), K, solver=solver, random_state=0)
            try:
                seconds, (_, values, _) = best_time(solve, 1 if matrix.nnz > 1e6 else 3)
            except np.linalg.LinAlgError:  # PROPACK sometimes gives up
                continue
            peers[f"{solver.upper()} {np.dtype(dtype)}"] = seconds, np.sort(values)[::-1]
        exact = peers["ARPACK float64"][1]

        def error(values, exact=exact):
            return np.abs(values / exact - 1).max()

        assert error(s) < 1e-5
        fastest = min((p for p in peers if error(peers[p][1]) < 1e-5), key=lambda p: peers[p][0])
        work = f"SVD, {name} ({matrix.shape[0]:,} × {matrix.shape[1]:,}; error {error(s):.0e})"
        race(work, ours, fastest, peers[fastest][0], 4)
        fit = partial(TruncatedSVD(K, random_state=0).fit, matrix.T.tocsr().astype("f4"))
        seconds, model = best_time(fit)
        race(
            f"SVD, {name}",
            ours,
            f"TruncatedSVD float32 (error {error(model.singular_values_):.0%})",
            seconds,
            2,
        )


def pipeline():
    def scikit_learn(documents):
        return TruncatedSVD(K).fit(TfidfVectorizer().fit_transform(documents))

    def gensim(documents):
        tokens = list(map(simple_preprocess, documents))
        dictionary = Dictionary(tokens)
        bags = list(map(dictionary.doc2bow, tokens))
        return LsiModel(LogEntropyModel(bags)[bags], K, dictionary)

    for name, make in CORPORA.items():
        documents = make()
        ours, _ = best_time(partial(wg.build_space, documents, K))
        peers = {"scikit-learn": best_time(partial(scikit_learn, documents), 2)[0]}
        peers["gensim"] = best_time(partial(gensim, documents), 1)[0]
        fastest = min(peers, key=peers.get)
        race(f"Text to space, {name}", ours, fastest, peers[fastest], 3)


def scale():
    _, peak = time_and_peak(
        "import pandas, matplotlib.pyplot, wordgeom as wg; wg.build_space(wg.default_corpus())"
    )
    row("Peak memory, default build", f"{peak:.2f} GB", "", "", "under 1 GB", peak < 1)
    measured = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.txt")
        for times in (1, 10):
            corpora.write_multiple(path, times)
            code = f"import wordgeom as wg; wg.build_space(wg.read_corpus({str(path)!r}))"
            measured.append(time_and_peak(code))
    (once, _), (tenfold, peak) = measured
    ratio = tenfold / once
    row(
        "Ten times the corpus",
        f"{tenfold:.3g} s",
        f"the corpus once: {once:.3g} s",
        f"{ratio:.1f}× the time",
        "at most 12×",
        ratio <= 12,
    )
    row("Peak memory, ten times the corpus", f"{peak:.2f} GB", "", "", "under 4 GB", peak < 4)
