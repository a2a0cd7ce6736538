"""A page's spaces, against the whole one."""

import gzip
import random

import numpy as np
import pytest

import wordgeom as wg
from wordgeom.lsa import storage
from wordgeom.workbook.live import bundle, pack_space
from wordgeom.workbook.live.paged_space import AbridgedSpace, PagedSpace, Pieces


@pytest.fixture(scope="module")
def pieces(space):
    files = bundle.default_space_files()
    return Pieces(lambda names: [gzip.decompress(files[name]) for name in names])


@pytest.mark.parametrize(("dims", "power"), [(300, 0), (50, 1)])
def test_words_rare_and_common_have_their_vectors(space, pieces, dims, power):
    text = " ".join([*random.Random(0).sample(space.words, 300), "the qqzzq", *space.words[:50]])
    ours = PagedSpace(pieces, dims, power).embed(text)
    whole = space.truncate(dims).scaled(power).embed(text)
    assert (ours.tokens, ours.unknown) == (whole.tokens, whole.unknown)
    errors = np.linalg.norm(ours.vectors - whole.vectors, axis=1)
    assert (errors < 2e-4 * np.linalg.norm(whole.vectors, axis=1)).all()


def test_words_of_one_document_still_span_one_axis(space, pieces):
    text = " ".join(space.words[-60:])
    ours, whole = (wg.project(s, text, "music") for s in (PagedSpace(pieces, 300, 0), space))
    assert len(ours.basis) == len(whole.basis) < 60


@pytest.mark.parametrize("text", ["music", "river bank", "aardvark"])
def test_the_neighbours_are_the_same(space, pieces, text):
    words, cosines = PagedSpace(pieces, 300, 1).truncate(100).nearest(text, 12)
    expected = space.scaled(1).truncate(100).nearest(text, 12)
    assert (words, cosines) == (expected[0], pytest.approx(expected[1], abs=2e-5))


def test_a_word_that_there_was_no_room_for_is_not_called_unknown(axes_space, tmp_path, monkeypatch):
    monkeypatch.setattr(pack_space, "OWN_BYTES", 4 * 4 * 4)  # four words, of four float32
    content, left_out = pack_space.abridge(axes_space, needed={"purple"})
    (tmp_path / "own").write_bytes(content)
    space = AbridgedSpace(**storage.read(tmp_path / "own"), left_out=frozenset(left_out))
    assert space.truncate(3).cosine("red", "purple") == pytest.approx(0.6)
    assert space.embed("mauve").unknown == ("mauve",)
    with pytest.raises(ValueError, match="leaves out “cyan”, which the space has"):
        space.truncate(3).embed("red Cyan")
