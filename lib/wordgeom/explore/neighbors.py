"""A word or phrase and its nearest words, as the dimensions change."""

import functools
import warnings
from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np

from wordgeom.explore.scene import (
    Control,
    Pointer,
    Refusal,
    Scene,
    Values,
    View,
    dimensions,
    unknown_words,
)
from wordgeom.lsa.neighborhood import seats
from wordgeom.lsa.space import Space, UnknownWordsWarning
from wordgeom.plots.marks import clipped
from wordgeom.plots.panels import neighbors as draw

DIMS = (2, 3, 5, 10, 20, 50, 100, 200)


class Neighbors(Scene):
    kind = "neighbors"
    hint = (
        "Click a word to travel to it. Lower the dimensions: at 10 only the broad topic is left, "
        "and at 2 everything is near everything. With all of them, try “bank” and “river bank”."
    )

    def __init__(self, space: Space, text: str = "") -> None:
        if not hasattr(space, "nearest"):
            raise ValueError(
                "Neighbours need a space with a vocabulary, such as wg.default_space()."
            )
        self.space = space
        self._truncated = functools.cache(lambda k: space if k == space.dims else space.truncate(k))
        self._near = functools.lru_cache(1)(self._search)
        self._counted = getattr(space, "counts", ()) is not None
        if not text:
            text = (
                "music"
                if space.embed("music").tokens
                else space.words[int(abs(space.u[:, 0]).argmax())]
            )
        self.values = {"text": text, "dims": space.dims, "common": self._counted, "path": []}

    @classmethod
    def from_data(cls, data: Values, space: Any, wordnet: Callable[[], Any] | None) -> Scene:
        return cls(space, **data)

    def page_data(self) -> Values:
        return {"text": self.values["text"]}

    def controls(self, values: Values) -> list[list[Control]]:
        common = Control("common", "check", "no rare words", 120, disabled=not self._counted)
        return [[Control("text", "text", "Phrase"), dimensions(self.space, DIMS), common]]

    def view(self, values: Values, pointer: Pointer) -> View:
        text, dims = values["text"], values["dims"]
        words, cosines, places = self._near(text, dims, values["common"])
        pointed = int(pointer.target.split()[1]) if pointer.target else None
        path = " → ".join(clipped(step, 30) for step in [*values["path"], text])
        return View(
            [
                draw.ranked(words, cosines, pointed),
                draw.dial(text, words, cosines, places, pointed),
            ],
            f"Nearest to “{escape(clipped(text, 80))}” in {dims} dimensions: "
            f"{escape(', '.join(words))}."
            + f"<br>Your path: {escape(path)}"
            * bool(values["path"]),
            unknown_words(self._truncated(dims).embed(text).unknown),
        )

    def changed(self, values: Values, name: str) -> Values:
        return {"path": []} if name == "text" else {}

    def clicked(self, values: Values, pointer: Pointer) -> Values:
        words = self._near(values["text"], values["dims"], values["common"])[0]
        path = [*values["path"], values["text"]][-7:]
        return {"text": words[int(pointer.target.split()[1])], "path": path}

    def _search(
        self, text: str, dims: int, common: bool
    ) -> tuple[list[str], np.ndarray, np.ndarray]:
        space = self._truncated(dims)
        with warnings.catch_warnings(action="ignore", category=UnknownWordsWarning):
            try:
                words, cosines = space.nearest(text, 12, None if common else 1)
            except ValueError as error:
                raise Refusal(str(error), "text") from None
            return words, cosines.astype(float), seats(space, text, words)
