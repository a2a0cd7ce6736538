import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import wordgeom as wg
from wordgeom.lsa import build

TEXT = (
    "red apples grow\ngreen apples fall\nred cars go fast\nfast trains go far\nnaïve trains fall\n"
)


@pytest.fixture
def saved(tmp_path):
    wg.build_space(TEXT.splitlines(), 3, stop_words=["go"]).scaled(0.5).save(tmp_path / "space")
    return tmp_path / "space"


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    (path := tmp_path / "corpus.txt").write_text(TEXT, encoding="utf-8")
    monkeypatch.setenv("WORDGEOM_CORPUS", str(path))
    monkeypatch.setenv("WORDGEOM_CACHE", str(tmp_path / "cache"))
    return path


def write_version_1(path, **changes):
    """The format spelt out, so that a change to the writer cannot hide a change to the reader."""
    settings = {"corpus": "c", "documents": 2, "weighting": "count", "min_count": 1}
    settings |= {"power": 1.0, "stop_words": ["go"]}
    header = {"format": "wordgeom space", "version": 1, "settings": settings, "words": ["é", "b"]}
    header = np.frombuffer(json.dumps(header | changes).encode(), np.uint8)
    arrays = {
        "u": np.eye(2),
        "weights": [2.0, 1.0],
        "singular_values": [3.0, 1.0],
        "counts": [4, 1],
    }
    np.savez(path, header=header, **arrays)


def test_round_trip(saved):
    before = wg.build_space(TEXT.splitlines(), 3, stop_words=["go"]).scaled(0.5)
    after = wg.load_space(saved)
    assert (after.words, after.settings) == (before.words, before.settings)
    np.testing.assert_array_equal(after.vectors, before.vectors)
    np.testing.assert_array_equal(after.counts, before.counts)


def test_version_1_opens(tmp_path):
    write_version_1(tmp_path / "old.npz")
    assert wg.load_space(tmp_path / "old.npz").vector("go É").tolist() == [6, 0]


@pytest.mark.parametrize("name", ["built", "borrowed"])
def test_what_release_0_1_saved_opens_whole(name):
    """That release wrote the files in saved/, and the answers. Never write them again."""
    folder = Path(__file__).parent / "saved"
    then = json.loads((folder / "expected.json").read_text(encoding="utf-8"))[name]
    space = wg.load_space(folder / f"{name}.v1")
    assert " ".join(space.words) == then["words"]
    assert repr(space.settings) == then["settings"]
    assert len(space.settings.stop_words) == then["stop_words"]
    assert (space.counts is not None and space.counts.sum()) == then["counts"]
    for text, (tokens, unknown, vector) in then["texts"].items():
        now = space.embed(text)
        assert (" ".join(now.tokens), " ".join(now.unknown)) == (tokens, unknown)
        np.testing.assert_allclose(now.vectors.sum(axis=0), vector, rtol=1e-12)


def test_a_loaded_space_needs_only_numpy(saved):
    script = (
        "import sys, wordgeom as wg; from wordgeom.lsa.neighborhood import seats;"
        "space = wg.load_space(sys.argv[1]).truncate(3); space.cosine('naïve', 'red cars');"
        "seats(space, 'red', space.nearest('red')[0]);"
        "wg.space_from_vectors({'A': [1]}).embed('a');"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, saved], text=True).split()
    assert {"pandas", "scipy", "regex", "tqdm", "joblib"}.isdisjoint(loaded)


def test_newer_and_foreign_files(tmp_path):
    path = tmp_path / "other.npz"
    write_version_1(path, version=2)
    with pytest.raises(ValueError, match="newer"):
        wg.load_space(path)
    np.savez(path, x=[1])
    with pytest.raises(ValueError, match="not a space"):
        wg.load_space(path)
    np.savez(path, header=np.array([{}], dtype=object))
    with pytest.raises(ValueError, match="not a saved space"):
        wg.load_space(path)


def test_damage_anywhere_is_an_error_or_harmless(saved):
    whole, vectors = saved.read_bytes(), wg.load_space(saved).vectors
    for i in range(0, len(whole), 5):
        saved.write_bytes(whole[:i])
        with pytest.raises(ValueError, match="truncated"):
            wg.load_space(saved)
        saved.write_bytes(whole[:i] + bytes([whole[i] ^ 0x55]) + whole[i + 1 :])
        try:
            space = wg.load_space(saved)
        except ValueError:
            continue
        np.testing.assert_array_equal(space.vectors, vectors)
        assert space.counts is not None


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_killed_save_leaves_the_old_file_and_the_next_clears_up(saved):
    before = saved.read_bytes()
    script = (
        "import os, sys, numpy as np, wordgeom as wg; space = wg.load_space(sys.argv[1]);"
        "np.savez = lambda file, **_: (file.write(b'half'), file.flush(), os.kill(os.getpid(), 9));"
        "space.save(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, saved]).returncode == -signal.SIGKILL
    assert saved.read_bytes() == before
    assert len(list(saved.parent.glob(".*.part"))) == 1
    wg.load_space(saved).save(saved)
    assert list(saved.parent.iterdir()) == [saved]


def test_the_cache_knows_its_corpus_and_settings(corpus, monkeypatch):
    first = wg.default_space(3)
    with monkeypatch.context() as patch:
        patch.delattr(build, "build_space")
        np.testing.assert_array_equal(wg.default_space(3).u, first.u)
    assert wg.default_space(2).dims == 2
    assert wg.default_space(3, weighting="count").settings.weighting == "count"
    corpus.write_text(TEXT + "zebras go far far far\n", encoding="utf-8")
    assert "zebras" in wg.default_space(3)


def test_the_cache_sees_a_file_added_since_the_corpus_was_made(corpus):
    (folder := corpus.parent / "texts").mkdir()
    corpus.rename(folder / "a.txt")
    mine = wg.read_corpus(folder, split="lines")
    assert "zebras" not in wg.default_space(3, corpus=mine)
    (folder / "b.txt").write_text("zebras go far far far")
    assert "zebras" in wg.default_space(3, corpus=mine)


def test_a_build_shows_progress_and_the_cache_is_silent(corpus, capsys):
    wg.default_space(3)
    assert "Building the space of corpus.txt" in capsys.readouterr().err
    wg.default_space(3)
    wg.default_space(2, progress=False)
    assert capsys.readouterr() == ("", "")


def test_a_damaged_cache_is_rebuilt(corpus):
    first = wg.default_space(3)
    [path] = (corpus.parent / "cache" / "spaces").iterdir()
    path.write_bytes(path.read_bytes()[:200])
    np.testing.assert_array_equal(wg.default_space(3).u, first.u)
    assert wg.load_space(path).words == first.words


def test_two_kernels_can_build_at_once(corpus):
    command = [sys.executable, "-c", "import wordgeom as wg; print(wg.default_space(3).u.sum())"]
    with ThreadPoolExecutor() as pool:
        outputs = set(pool.map(subprocess.check_output, [command] * 2))
    [path] = (corpus.parent / "cache" / "spaces").iterdir()
    assert [float(output) for output in outputs] == [wg.load_space(path).u.sum()]
