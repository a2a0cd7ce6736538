"""Bringing a page's explorers to life: which may be, and the files that they then need."""

import hashlib
import json
import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

from bs4 import Tag

import wordgeom as wg
from wordgeom.explore.session import page_data
from wordgeom.files import atomic_write, cache_folder
from wordgeom.text.tokens import tokenize
from wordgeom.text.wordnet import wordnet
from wordgeom.workbook import runtime
from wordgeom.workbook.live import pack_space
from wordgeom.workbook.live.rerun import rerun
from wordgeom.workbook.page import Page, leave_still

Json = dict[str, Any]
Files = dict[str, bytes]
_PACKAGE = Path(wg.__file__).parent
_BORROWED = ("lazy_loader", "sentencex")  # pure Python, which the core imports

_RUNTIME = (
    f"Pyodide {runtime.PYODIDE} (MPL 2.0), Python (PSF licence), NumPy {runtime.NUMPY} and "
    "lazy_loader (BSD 3-clause), sentencex and wordgeom (MIT)"
)
_DEFAULT_SPACE = (
    "the default space, from Brown (non-commercial use), Reuters-21578 (research only), ABC news "
    "(no licence stated), State of the Union addresses (public domain) and WordNet 3.0"
)
_DATA = {
    "projection": "RTE-1's development pairs (no licence stated; Dagan, Glickman and Magnini, "
    "2006), and tables from WordNet 3.0 (Copyright 2006 by Princeton University. All rights "
    "reserved. Its licence allows any use, and disclaims all warranties)",
    "sentences": "the words of each sentence of the Brown corpus (non-commercial use)",
    "threshold": "labels of RTE-1's pairs, and their scores",
}
_OWN_DATA = {
    "sentences": "your own data: the words of each of your sentences",
    "threshold": "your own data: the label and the score of each pair",
}


class Bundle:
    """Gathers the gzipped `files` of one export, and a list of their `contents` and licences."""

    def __init__(self, own: bool, say: Callable[[str], None]) -> None:
        """With `own`, a reader's own spaces and labels go in too."""
        self.files: Files = {}
        self.contents: dict[str, None] = {}
        self._own, self._say = own, say
        self._trouble = ""

    def enliven(self, page: Page) -> None:
        """Give each explorer of `page` what starts it, or else the reason why it is a still."""
        saves = [saved for _, saved in page.explorers]
        private = [i for i, saved in enumerate(saves) if not saved["public"] and _can_run(saved)]
        fresh = {}
        if private and self._own and self._has_runtime():
            self._say(f"Running {page.source.name}, to get its own space or data.")
            fresh = rerun(page.source, [saved["kind"] for saved in saves], private)
        for i, (still, saved) in enumerate(page.explorers):
            try:
                self._enliven(page, still, saved, fresh.get(i))
            except (ValueError, OSError) as error:  # as when a corpus cannot be downloaded
                leave_still(still, "this page was made without its data")
                page.lost.append(f"an explorer is a still. {error}")

    def _enliven(self, page: Page, still: Tag, saved: Json, own: tuple[Json, Any] | None) -> None:
        shared = saved["public"] and not _has_own_labels(saved)
        if not _can_run(saved):
            leave_still(still, "its language model runs only in the notebook")
        elif not (shared or self._own):
            leave_still(still, "it runs on a space or data that this page does not hold")
            page.lost.append("an explorer on your own space or data is a still without --live")
        elif not self._has_runtime():
            leave_still(still, "this page was made without its Python runtime")
            page.lost.append(f"explorers are stills, because {self._trouble}")
        else:
            with patch.dict(os.environ, WORDGEOM_CORPUS=""):  # "default" is never a reader's
                still["data-live"] = json.dumps(self._add(saved, own))
            if about := (_DATA if shared else _DATA | _OWN_DATA).get(saved["kind"]):
                self.contents[about] = None

    def _add(self, saved: Json, own: tuple[Json, Any] | None) -> Json:
        space, note = saved["space"], ""
        if own and space and space["name"] == "own":
            space, note = self._add_own_space(own[1], [saved["values"], own[0]])
        elif space and "space" not in self.files:
            self.files |= default_space_files()
            self.contents[_DEFAULT_SPACE] = None
        if saved["kind"] == "projection" and "wordnet" not in self.files:
            self.files["wordnet"] = runtime.packed(wordnet().to_bytes())
        if own or saved["data"]:
            data = _as_file(own[0] if own else page_data(saved))
        else:  # it comes from the public corpora, and may need many models to be fitted
            name = _digest(json.dumps([saved["kind"], space]).encode())
            key = _digest(self.files["library"] + (self.files["space"] if space else b""))
            data = _cached(name, key, lambda: self._work_out(saved))["data"]
        self.files[name := f"data-{_digest(data)}"] = data
        kept = {"kind": saved["kind"], "values": saved["values"]}
        first = [name, *_wanted_at_once(saved, space)]
        return kept | {"space": space, "data": name, "note": note, "first": first}

    def _work_out(self, saved: Json) -> Files:
        if saved["kind"] == "projection":
            self._say("Fitting the projection explorer's models. They are kept for next time.")
        return {"data": _as_file(page_data(saved))}

    def _add_own_space(self, space: Any, texts: object) -> tuple[Json, str]:
        needed = set(tokenize(json.dumps(texts, ensure_ascii=False)))
        content, left_out = pack_space.abridge(space, needed)
        name = f"own-{_digest(content)}"
        self.files |= {name: runtime.packed(content), f"{name}-left-out": _as_file(left_out)}
        total = len(space.words)
        self.contents[f"your own space, which lists the {total:,} words of its corpus"] = None
        note = f"This page has vectors for {total - len(left_out):,} of {total:,} words."
        if left_out:
            self._say(note)
        return {"name": name}, note if left_out else ""

    def _has_runtime(self) -> bool:
        if not self.files and not self._trouble:
            try:
                self.files = {p.name: p.read_bytes() for p in sorted(runtime.python().iterdir())}
                self.files["library"] = runtime.packed(runtime.archive(_library()))
                self.contents[_RUNTIME] = None
            except runtime.Unavailable as error:
                self._trouble = str(error)
        return not self._trouble


def _can_run(saved: Json) -> bool:
    """Whether its space, if it has one, is a table of vectors and not a transformer."""
    return (saved["space"] or {}).get("name") != "contextual"


def _wanted_at_once(saved: Json, space: Json | None) -> list[str]:
    """Files to read while Python starts. It asks for any others when it comes to need them."""
    names = ["wordnet"] * (saved["values"].get("model") in ("residual", "wordnet"))
    pieces = {"projection": 16, "neighbors": 125}.get(saved["kind"])  # of the commonest words
    if pieces and space and space["name"] == "default":
        names += ["space", *(f"rows-{i}" for i in range(pieces))]
    return names


def _has_own_labels(saved: Json) -> bool:
    """Whether an explorer holds any labels but those of notebook 04's test pairs."""
    if "labels" not in saved["data"]:
        return False
    labels = wg.rte("rte1_dev")["entails"].to_numpy()
    training = wg.entailment.split(labels, true=135, false=124, seed=0)
    return saved["data"]["labels"] != labels[~training].tolist()


def _library() -> Files:
    """The package's sources, without the parts that never run in a browser."""
    files = {}
    for package in (_PACKAGE, *(Path(import_module(name).__path__[0]) for name in _BORROWED)):
        for path in sorted([*package.rglob("*.py"), *package.rglob("*.pyi")]):
            name = path.relative_to(package.parent).as_posix()
            tools = name.startswith(("wordgeom/cli/", "wordgeom/workbook/", "wordgeom/starter/"))
            if not tools or path.name in ("host.py", "paged_space.py"):
                files[name] = path.read_bytes()
    return files


def default_space_files() -> Files:
    def pack() -> Files:
        pieces = pack_space.pack_space(wg.default_space(), wg.default_corpus())
        return {name: runtime.packed(content) for name, content in pieces.items()}

    return _cached("space", _space_key(), pack)


def _space_key() -> str:
    space, folder = wg.default_space(), Path(__file__).parent
    layout = [(folder / name).read_bytes() for name in ("pack_space.py", "paged_space.py")]
    return _digest(b"".join([space.u[:100].tobytes(), space.weights.tobytes(), *layout]))


def _cached(name: str, key: str, make: Callable[[], Files]) -> Files:
    """What `make` gives. The cache holds one answer for each name, and the key that it is for."""
    path = cache_folder() / "pages" / f"{name}.zip"
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as kept:
        if kept.comment == key.encode():
            return {member: kept.read(member) for member in kept.namelist()}
    files = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file, zipfile.ZipFile(file, "w") as new:
            new.comment = key.encode()
            for member, content in files.items():
                new.writestr(member, content)
    return files


def _as_file(data: object) -> bytes:
    return runtime.packed(json.dumps(data, separators=(",", ":")).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
