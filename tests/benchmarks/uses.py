"""Search beside gensim's LSI, and cohesion beside the first release's `coherence`."""

import itertools
import json
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import corpora
import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LogEntropyModel, LsiModel
from gensim.similarities import MatrixSimilarity
from gensim.utils import simple_preprocess
from measure import best_time, python, race, row
from sklearn.feature_extraction.text import TfidfVectorizer

import wordgeom as wg
from wordgeom.search import stems

RELEASED = "a1ca0c2"
LOOP = """
import json, timeit, wordgeom as wg
space, texts = wg.load_space("space.npz"), json.load(open("texts.json"))
print(min(timeit.repeat(lambda: [wg.coherence(space, t) for t in texts], number=1, repeat=3)))
"""


def search():
    space, texts = wg.default_space(), corpora.small()[:4000]
    queries = list(wg.rte("rte3_test")["hypothesis"][:200])

    def train():
        tokens = list(map(simple_preprocess, texts))
        dictionary = Dictionary(tokens)
        bags = list(map(dictionary.doc2bow, tokens))
        weights = LogEntropyModel(bags)
        lsi = LsiModel(weights[bags], space.dims, dictionary)
        return dictionary, weights, lsi, MatrixSimilarity(lsi[weights[bags]], 10, num_features=300)

    def project():
        bags = [dictionary.doc2bow(simple_preprocess(text)) for text in texts]
        return MatrixSimilarity(lsi[weights[bags]], 10, num_features=300)

    work = f"{len(texts):,} paragraphs"
    theirs, (dictionary, weights, lsi, similar) = best_time(train, 1)
    ours, _ = best_time(lambda: wg.Index(wg.build_space(texts, space.dims), texts), 2)
    race(f"Index and its own space, {work}", ours, "gensim LSI", theirs, 2)
    ours, index = best_time(partial(wg.Index, space, texts))
    race(f"Index in a ready space, {work}", ours, "gensim, ready LSI", best_time(project)[0], 2)

    def ask(query):
        return similar[lsi[weights[dictionary.doc2bow(simple_preprocess(query))]]]

    theirs, _ = best_time(lambda: list(map(ask, queries)), 5)
    for name, call in (("rank (arrays)", index.rank), ("search (tables)", index.search)):
        ours, _ = best_time(lambda call=call: list(map(call, queries)), 5)
        race(f"{len(queries)} queries by {name}, {work}", ours, "gensim (lists)", theirs, 2)
    index.support(queries[-1])  # loads the model
    for name, call, limit in (("query", index.search, 50), ("claim", index.support, 200)):
        times = [1000 * best_time(partial(call, query), 1)[0] for query in queries[:50]]
        ms, median = max(times), f"median {np.median(times):.2g} ms"
        row(f"Slowest {name} of 50, {work}", f"{ms:.3g} ms", "", median, f"{limit} ms", ms < limit)


def retrieval():
    """How often a true hypothesis finds its own text in the first three."""
    space = wg.default_space()

    def terms(text):
        return stems([word for word in wg.tokenize(text) if word not in wg.STOP_WORDS])

    for name in ("rte1_test", "rte2_test", "rte3_test"):
        pairs = wg.rte(name).query("entails")
        own, texts = pairs["text"].factorize()
        index, peer = (
            wg.Index(space, list(texts)),
            TfidfVectorizer(analyzer=terms, sublinear_tf=True),
        )
        table = peer.fit_transform(texts)
        cosines = (peer.transform(pairs["hypothesis"]) @ table.T).toarray()
        firsts = [index.rank(h, 3)[0] for h in pairs["hypothesis"]], np.argsort(-cosines)[:, :3]
        ours, theirs = ((np.array(f) == own[:, None]).any(axis=1).mean() for f in firsts)
        work = f"Own text in the first three, {name} ({len(texts)} texts)"
        row(work, f"{ours:.2%}", f"tf-idf on stems: {theirs:.2%}", "", "as good", ours >= theirs)


def cohesion():
    space = wg.default_space()
    news = itertools.cycle(wg.rte("rte3_test")["text"])  # with words that the space lacks
    with tempfile.TemporaryDirectory() as folder:
        old = subprocess.check_output(
            ["git", "archive", RELEASED, "lib"], cwd=Path(__file__).parents[2]
        )
        subprocess.run(["tar", "-x"], input=old, cwd=folder, check=True)
        space.save(Path(folder, "space.npz"))
        for size in (4, 20):
            texts = [" ".join(itertools.islice(news, size)) for _ in range(500)]
            Path(folder, "texts.json").write_text(json.dumps(texts))
            theirs = float(python(LOOP, cwd=folder, env=os.environ | {"PYTHONPATH": "lib"}))
            ours, table = best_time(partial(wg.cohesion, space, texts))
            work = f"Cohesion, 500 texts of {table['sentences'].mean():.0f} sentences"
            race(work, ours, f"a loop over coherence at {RELEASED}", theirs, 2)
