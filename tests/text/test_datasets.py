import subprocess
import sys
from itertools import islice

import pytest

import wordgeom as wg
from wordgeom.text.datasets import RTE_SETS, brown_sentences


@pytest.fixture(scope="module")
def documents():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("WORDGEOM_CORPUS", raising=False)
        return list(wg.default_corpus())


def test_default_documents_are_paragraph_sized_and_clean(documents):
    assert 35_000 < len(documents) < 40_000
    assert sum(len(text.split()) < 120 for text in documents) <= 5  # the end of each source
    everything = "\n".join(documents)
    for debris in ["/nn ", "&lt;", "\ufffd", "Â", "¡¦", "(p),", " n 0000", "LICENSEE agrees"]:
        assert debris not in everything


def test_no_rte_text_is_in_the_default_corpus(documents):
    def runs(text):
        words = text.lower().split()
        return zip(*(words[start:] for start in range(12)), strict=False)

    from_rte = {run for text in wg.rte("rte1_dev")["text"] for run in runs(text)}
    assert all(from_rte.isdisjoint(runs(text)) for text in documents)


def test_one_variable_swaps_the_corpus(tmp_path, monkeypatch):
    (tmp_path / "mine.txt").write_text("one document\nanother\n")
    monkeypatch.setenv("WORDGEOM_CORPUS", str(tmp_path / "mine.txt"))
    assert list(wg.default_corpus()) == ["one document", "another"]


def test_brown_sentences():
    assert next(brown_sentences()).startswith("The Fulton County Grand Jury said Friday")
    assert any("1-1/2 minutes" in sentence for sentence in islice(brown_sentences(), 5000))
    assert sum(1 for _ in brown_sentences()) == 57_340


def test_rte1_dev_has_the_counts_of_the_papers_tables():
    pairs = wg.rte("rte1_dev")
    assert list(pairs.columns) == ["text", "hypothesis", "entails", "id", "task"]
    assert pairs["entails"].dtype == bool
    assert (len(pairs), pairs["entails"].sum()) == (567, 283)


def test_the_other_sets():
    assert [len(wg.rte(name)) for name in RTE_SETS] == [567, 400, 800, 800, 800, 800]
    with pytest.raises(ValueError, match="Choose from rte1_dev"):
        wg.rte("rte4_dev")


def test_importing_is_light():
    code = "import sys, wordgeom.text.datasets; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "pooch", "openpyxl", "charset_normalizer"} & set(loaded)
