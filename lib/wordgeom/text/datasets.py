"""The open data that the workbook runs on. data/README.md gives sources and licences."""

import html
import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import nltk_data
from .corpus import DOCUMENT_WORDS, Corpus, join_short, read_corpus
from .pairs import pairs_frame, xml_table

if TYPE_CHECKING:
    import pandas as pd

RTE_SETS = tuple(f"rte{number}_{part}" for part in ("dev", "test") for number in (1, 2, 3))

_FILES = {
    "brown": r"c[a-r]\d\d",
    "reuters": r"(test|training)/\d+",
    "abc": r"\w+\.txt",
    "state_union": r"\d{4}-.*\.txt",
    "wordnet": r"data\.(adj|adv|noun|verb)",
}
_RECIPE = 2  # raise it when the documents change, so that cached spaces are built again
_TAG = re.compile(r"/[^/\s]*(?!\S)")
_POSITION = re.compile(r"\((?:a|p|ip)\)")  # WordNet's mark of where an adjective may stand


def default_corpus() -> Corpus:
    """Brown, Reuters, ABC news, State of the Union addresses and WordNet's entries.

    Paragraphs are joined until a document has 120 words. If $WORDGEOM_CORPUS names a file or a
    folder, that corpus is returned instead, as `read_corpus` reads it.
    """
    if path := os.environ.get("WORDGEOM_CORPUS"):
        return read_corpus(path)
    return Corpus("Brown, Reuters, ABC, State of the Union and WordNet", _documents, _state)


def brown_sentences() -> Iterator[str]:
    """The sentences of the Brown corpus, without their part-of-speech tags."""
    for text in _texts("brown"):
        yield from filter(None, map(str.strip, _TAG.sub("", text).splitlines()))


def rte(name: str = "rte1_dev") -> "pd.DataFrame":
    """A set of RTE pairs, from "rte1_dev" to "rte3_test": text, hypothesis, entails, id, task."""
    if name not in RTE_SETS:
        raise ValueError(f"There is no RTE set {name!r}. Choose from {', '.join(RTE_SETS)}.")
    [(_, xml)] = nltk_data.contents("rte", rf"{name}\.xml")
    pairs = pairs_frame(xml_table(xml, name), name)
    pairs.attrs = {}
    return pairs[["text", "hypothesis", "entails", "id", "task"]]


def source_documents(corpus: str) -> Iterator[str]:
    """One part of the default corpus: "brown", "reuters", "abc", "state_union" or "wordnet"."""
    if corpus not in _FILES:
        raise ValueError(f"There is no corpus {corpus!r}. Choose from {', '.join(_FILES)}.")
    return join_short(part for text in _texts(corpus) for part in _split(corpus, text))


def _documents() -> Iterator[str]:
    for corpus in _FILES:
        yield from source_documents(corpus)


def _state() -> object:
    return _RECIPE, DOCUMENT_WORDS, [nltk_data.stamp(corpus) for corpus in _FILES]


def _texts(corpus: str) -> Iterator[str]:
    for name, data in nltk_data.contents(corpus, _FILES[corpus]):
        if name == "rural.txt":
            yield data.decode().replace("Â", "")  # left over from being encoded twice
        else:  # Nixon's addresses have their dashes and apostrophes in a Chinese code page
            yield data.decode("cp950" if "Nixon" in name else "cp1252", errors="replace")


def _split(corpus: str, text: str) -> list[str]:
    """The paragraphs or entries of one file."""
    match corpus:
        case "brown":
            return _TAG.sub("", text).split("\n\n\n")
        case "reuters":
            return html.unescape(text).split("\n      ")
        case "abc":
            return html.unescape(text).splitlines()
        case "wordnet":  # the licence at the top is indented
            return [_entry(line) for line in text.splitlines() if not line.startswith(" ")]
        case _:
            return text.splitlines()


def _entry(line: str) -> str:
    """A WordNet entry's lemmas and gloss. The fourth field counts the lemmas, in hexadecimal."""
    head, _, gloss = line.partition("|")
    count = 2 * int(head[14:16], 16)
    lemmas = ", ".join(head[17:].split(" ", count)[:count:2]).replace("_", " ")
    return f"{_POSITION.sub('', lemmas) if '(' in lemmas else lemmas}:{gloss}"
