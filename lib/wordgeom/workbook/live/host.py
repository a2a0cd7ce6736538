"""The page's host, on the Python side: worker.js hands it files and requests, all as JSON."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from wordgeom.explore.session import Session, restore

Json = dict[str, Any]


class NotLoaded(Exception):
    """Files that the page has yet to hand over. It does, and then asks again."""


class Host:
    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._sessions: dict[str, Session] = {}
        self._pieces, self._space = cache(self._open_pieces), cache(self._open_space)
        self._wordnet = cache(self._open_wordnet)

    def answer(self, request: str) -> str:
        """{"explorer", "open"} starts one afresh, and {"explorer", "event"} moves it."""
        try:
            return json.dumps({"state": self._state(json.loads(request))})
        except NotLoaded as error:
            return json.dumps({"needs": error.args})

    def _state(self, request: Json) -> Json:
        if "event" in request:
            return self._sessions[request["explorer"]].send(request["event"])
        saved = request["open"]
        space = saved["space"] and self._space(**saved["space"])
        data = json.loads(self._read([saved["data"]])[0])
        session = restore(saved, data, space, self._wordnet)
        self._sessions[request["explorer"]] = session
        return session.state()

    def _read(self, names: list[str]) -> list[bytes]:
        if absent := [name for name in names if not (self._folder / name).exists()]:
            raise NotLoaded(*absent)
        return [(self._folder / name).read_bytes() for name in names]

    # These import late, so that a page with no space or no WordNet starts sooner.

    def _open_pieces(self) -> Any:
        from wordgeom.workbook.live.paged_space import Pieces

        return Pieces(self._read)

    def _open_space(self, name: str, dims: int = 0, power: float = 0) -> Any:
        from wordgeom.lsa import storage
        from wordgeom.workbook.live.paged_space import AbridgedSpace, PagedSpace

        if name == "default":
            return PagedSpace(self._pieces(), dims, power)
        left_out = frozenset(json.loads(self._read([f"{name}-left-out", name])[0]))
        return AbridgedSpace(**storage.read(self._folder / name), left_out=left_out)

    def _open_wordnet(self) -> Any:
        from wordgeom.text.wordnet import WordNet

        return WordNet.from_bytes(self._read(["wordnet"])[0])
