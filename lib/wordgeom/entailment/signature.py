"""What tells one space from another, without giving away its words."""

import hashlib
from typing import Any

import numpy as np

from wordgeom.text.embedding import WordSpace

PROBE = "People made many new things last year, and the old house by the water still stands."


def signature(space: WordSpace) -> dict[str, Any]:
    """Its size, a hash of its words, and a few dot products.

    A space that is built again, even on another machine, keeps these to within rounding.
    """
    words = getattr(space, "words", ())
    probe = " ".join(words[:: max(len(words) // 8, 1)][:8] + words[:8]) if words else PROBE
    vectors = space.embed(probe).vectors
    stop_words = sorted(getattr(getattr(space, "settings", None), "stop_words", ()))
    listed = "\n".join([*words, "", *stop_words]).encode(errors="replace")
    return {
        "dims": space.dims,
        "words": len(words),
        "hash": hashlib.sha256(listed).hexdigest()[:16],
        "products": [float(f"{x:.5g}") for x in vectors @ vectors.sum(axis=0)],
    }


def check_signatures(saved: list[dict[str, Any]], spaces: list[WordSpace], name: str) -> None:
    given = [signature(space) for space in spaces]
    if len(saved) != len(given) or not all(map(_same, saved, given)):
        theirs, ours = (" and ".join(map(_size, some)) for some in (saved, given))
        differs = "this one has other vectors" if theirs == ours else f"this one has {ours}"
        raise ValueError(
            f"{name} was fitted in another space, of {theirs}; {differs}. "
            "Give it that space, or train it again in this one."
        )


def _same(a: dict[str, Any], b: dict[str, Any]) -> bool:
    x, y = np.array(a["products"]), np.array(b["products"])
    alike = all(a[key] == b[key] for key in ("dims", "hash")) and x.shape == y.shape
    return alike and bool(np.linalg.norm(x - y) <= 1e-3 * np.linalg.norm(x))


def _size(found: dict[str, Any]) -> str:
    return f"{found['words']:,} words in " * bool(found["words"]) + f"{found['dims']} dimensions"
