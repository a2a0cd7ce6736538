"""Corpora of other shapes and sizes than the default."""

import re
from collections import Counter

import numpy as np

import wordgeom as wg
from wordgeom.text.datasets import source_documents


def small():
    return list(source_documents("abc"))


def many_documents(documents=200_000, terms=4_000, topics=400, length=20):
    """Short documents, each half from one topic's Zipf law and half from a common one."""
    rng = np.random.default_rng(0)
    zipf = 1 / np.arange(3, terms + 3)
    ranks = rng.choice(terms, (documents, length), p=zipf / zipf.sum())
    orders = rng.permuted(np.tile(np.arange(terms), (topics, 1)), axis=1)
    topic = rng.choice(topics, (documents, 1), p=zipf[:topics] / zipf[:topics].sum())
    words = np.where(rng.random(ranks.shape) < 0.5, orders[topic, ranks], ranks)
    # Letters only, since gensim's tokeniser drops digits.
    spelt = np.array(
        [f"q{i}".translate(str.maketrans("0123456789", "abcdefghij")) for i in range(terms)]
    )
    return [" ".join(row) for row in spelt[words].tolist()]


def write_multiple(path, times):
    """The default corpus, then copies that splice its documents anew and coin new words."""
    documents = [document.split() for document in wg.default_corpus()]
    counts = Counter(word for document in documents for word in document)
    rare = [word for word, n in counts.items() if n <= 3 and re.fullmatch("[a-z]+", word)]
    rng = np.random.default_rng(0)
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(" ".join(document) + "\n" for document in documents)
        for copy in range(1, times):
            coined = {word: f"{word}{copy}" for word in rare if rng.random() < 0.7}
            for i, document in enumerate(documents):
                other = documents[(i + rng.integers(1, 200)) % len(documents)]
                words = document[: len(document) // 2] + other[len(other) // 2 :]
                file.write(" ".join(coined.get(word, word) for word in words) + "\n")
