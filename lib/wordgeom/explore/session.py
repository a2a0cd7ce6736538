"""An explorer in use: events come in, and the state to show goes out, both as plain JSON."""

import importlib
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import numpy as np

from wordgeom.explore.scene import Drag, Pointer, Scene, Values, View
from wordgeom.plots.svg import Panel

MIME = "application/vnd.wordgeom.explorer+json"
KINDS = {  # a module of this package, and its scene
    "gram_schmidt": "GramSchmidt",
    "neighbors": "Neighbors",
    "projection": "Projection",
    "sentences": "Sentences",
    "simulation": "Simulation",
    "threshold": "Threshold",
    "venn": "Venn",
}
ARROWS = {"ArrowRight": (1, 0), "ArrowLeft": (-1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
NUDGE = 3  # pixels to an arrow key


class Session:
    """Holds a scene's values. If they have no picture, the last one stays, marked as stale."""

    def __init__(self, scene: Scene, values: Values | None = None) -> None:
        self.scene, self.values = scene, dict(scene.values)
        self.view, self.stale, self.blamed = View([], ""), False, ""
        self.grabbed: tuple[Values, Panel] | None = None  # as they were when a drag began
        self._pixel = np.zeros(2)  # where the reader last pointed
        self._show(values or scene.values)
        if self.stale and values:  # the opening picture stands in for the last one
            self._show(scene.values)
            self._show(values)

    def send(self, event: Values) -> Values:
        """Answer an event: "set" from a control, or the rest, which come from picture.js."""
        kind, target = event["type"], event.get("target", "")
        panel = next((p for p in self.view.panels if target in p.uses), None)
        if kind == "set":
            self._set(event["name"], event["value"])
        elif kind == "switch":
            self._show(self.values | self.scene.switched(self.values, target))
        elif self.stale or panel is None:
            self.grabbed = None
            if not self.stale:
                self._show(self.values)
        elif panel.uses[target] == "drag":
            self._drag(event, panel)
        else:
            self._point(event, panel)
        return self.state()

    def state(self) -> Values:
        switches = "".join(
            f'<button type="button" data-switch="{escape(word)}" aria-pressed="{str(on).lower()}">'
            f"{escape(word)}</button>"
            for word, on in self.scene.switches(self.values).items()
        )
        panels = "".join(panel.svg() for panel in self.view.panels)
        return {
            "hint": self.scene.hint,
            "rows": [list(map(vars, row)) for row in self.scene.controls(self.values)],
            "values": self.values,
            "picture": f'<div class="wg-switches">{switches}</div>'
            f'<div class="wg-panels">{panels}</div>',
            "words": self.view.words,
            "message": self.view.note,
            "blamed": self.blamed,
            "stale": self.stale,
        }

    def _set(self, name: str, value: Any) -> None:
        values = self.values | ({name: value} if name in self.values else {})
        self.grabbed = None
        self._show(values, lambda: self.scene.changed(values, name), blamed=name)

    def _drag(self, event: Values, panel: Panel) -> None:
        keys = 0
        if event["type"] == "key" and event["key"] in ARROWS:
            step = np.array(ARROWS[event["key"]]) * (10 if event.get("shift") else 1)
            pixels, keys = [panel.size / 2, panel.size / 2 + NUDGE * step], int(step @ (1, -1))
        elif event["type"] in ("drag", "release"):
            pixels = [event["from"], np.clip(event["at"], 0, panel.size)]
        else:
            return
        values, panel = self.grabbed or (self.values, panel)
        start, end = panel.point(pixels)
        drag = Drag(event["target"], start, end, keys, done=event["type"] != "drag")
        try:
            self._show(values | self.scene.dragged(values, drag))
        except ValueError as error:  # the thing stays where it could last be
            self.view = self.view._replace(note=str(error))
        self.grabbed = None if drag.done else (values, panel)

    def _point(self, event: Values, panel: Panel) -> None:
        if "at" in event:
            self._pixel = np.array(event["at"])
        elif event["type"] == "point":
            self._pixel = panel.size / 2
        elif event.get("key") in ARROWS:
            step = NUDGE * np.array(ARROWS[event["key"]]) * (10 if event.get("shift") else 1)
            self._pixel = (self._pixel + step).clip(0, panel.size)
        pointer = Pointer(event["target"], panel.point(self._pixel), panel)
        clicked = event["type"] == "click" or event.get("key") in ("Enter", " ")
        if clicked and (changes := self.scene.clicked(self.values, pointer)):
            self._show(self.values | changes)
        else:
            self.view = self.scene.view(self.values, pointer)

    def _show(self, values: Values, more: Callable[[], Values] = dict, blamed: str = "") -> None:
        try:
            self._check(values, only=blamed)
            values = values | more()
            self._check(values)
            self.view, self.stale, self.blamed = self.scene.view(values, Pointer()), False, ""
        except ValueError as error:
            self.view, self.stale = View(self.view.panels, "", str(error)), True
            self.blamed = getattr(error, "blamed", blamed)
        self.values = values

    def _check(self, values: Values, only: str | None = None) -> None:
        for row in self.scene.controls(values):
            for control in row:
                if control.name in values and only in (None, control.name):
                    control.check(values[control.name])


def restore(
    saved: Values, data: Values, space: Any = None, wordnet: Callable[[], Any] | None = None
) -> Session:
    """The explorer that a notebook saved, given its `page_data`. Needs only NumPy."""
    scene = _scene(saved["kind"]).from_data(data, space, wordnet)
    opening = scene.values
    try:
        values = {name: saved["values"].get(name, value) for name, value in opening.items()}
        if any(_sort(values[name]) != _sort(value) for name, value in opening.items()):
            raise TypeError("a value is of the wrong kind")
        session = Session(scene, values)
        session.state()
    except (TypeError, LookupError, AttributeError, ArithmeticError) as error:
        raise ValueError(f"These are not the values of a {saved['kind']} explorer.") from error
    return session


def page_data(saved: Values) -> Values:
    """What `restore` needs, worked out afresh. This takes the whole library."""
    if not saved["public"]:
        raise ValueError("This explorer's space or data are not in the notebook. Run it for them.")
    space = None
    if about := saved["space"]:
        from wordgeom.lsa.default import default_space

        space = default_space().truncate(about["dims"]).scaled(about["power"])
    return _scene(saved["kind"]).from_data(saved["data"], space, None).page_data()


def _scene(kind: str) -> type[Scene]:
    if kind not in KINDS:
        raise ValueError(f"There is no explorer of the kind {kind!r}.")
    return getattr(importlib.import_module(f"wordgeom.explore.{kind}"), KINDS[kind])


def _sort(value: object) -> Sequence[bool]:
    return [isinstance(value, kind) for kind in (list, dict)]
