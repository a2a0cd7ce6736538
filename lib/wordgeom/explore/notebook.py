"""The notebook's host: controls are ipywidgets, and the picture is an anywidget."""

import math
from functools import cached_property
from html import escape
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import DisplayHandle, display

from wordgeom.explore.scene import Scene, Values
from wordgeom.explore.session import Session
from wordgeom.explore.still import STYLE, describe, still

SHOWN: list["Explorer"] = []  # every explorer that this kernel has displayed, in order


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


class Picture(anywidget.AnyWidget):
    _esm = _read("picture.js") + _read("notebook.js")
    _css = STYLE + _read("notebook.css")
    value = traitlets.Unicode().tag(sync=True)  # the markup
    stale = traitlets.Bool().tag(sync=True)
    answered = traitlets.Unicode().tag(sync=True)  # the id of the last event


class Explorer(widgets.VBox):
    """A scene, alive. Each control is an attribute, as are `message`, `picture` and `report`."""

    def __init__(self, scene: Scene) -> None:
        self.session = Session(scene)
        state = self.session.state()
        self.picture = Picture()
        self.message = widgets.HTML().add_class("wg-message")
        self.report = widgets.HTML().add_class("wg-words")
        self.controls = {c["name"]: self._widget(c) for row in state["rows"] for c in row}
        self._declared = {c["name"]: c for row in state["rows"] for c in row}
        self._stills: list[DisplayHandle] = []
        self._showing, self._views = False, 0
        rows = [
            widgets.HBox([self.controls[c["name"]] for c in row]).add_class("wg-row")
            for row in state["rows"]
        ]
        hint = widgets.HTML(f"<b>Try this.</b> {escape(scene.hint)}").add_class("wg-hint")
        super().__init__([hint, *rows, self.message, self.picture, self.report])
        self.add_class("wg-explorer").add_class(f"wg-{scene.kind}")
        for name, widget in self.controls.items():
            setattr(self, name, widget)
        self._show(state)
        scene.say = self._wait
        self.picture.on_msg(lambda _, event, __: self.send_event(event))

    def send_event(self, event: Values) -> None:
        """Answer an event of a control or of the picture."""
        if event["type"] == "rendered":
            self._views += 1
            return
        try:
            self._show(self.session.send(event), event.get("id"))
        finally:
            self.picture.answered = event.get("id", self.picture.answered)
        if self._stills and not self.session.grabbed and self.session.values != self._kept:
            bundle = self._still()
            for handle in self._stills:
                handle.update(bundle, raw=True)
            if self._views > len(self._stills):  # the notebook has been opened again
                self.picture.send({"widget": self.model_id, "data": bundle})

    def _widget(self, control: Values) -> widgets.Widget:
        name, kind = control["name"], control["kind"]
        shared = {
            "description": control["label"],
            "disabled": control["disabled"],
            "layout": {"flex": f"{int(kind not in ('button', 'check'))} 1 {control['width']}px"},
        }
        if kind == "button":
            button = widgets.Button(**shared)
            button.on_click(lambda _: self.send_event({"type": "set", "name": name, "value": True}))
            return button
        if kind == "slider":
            least, most, step = control["range"]
            slider = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
            digits = "d" if isinstance(step, int) else ".4f"
            widget = slider(least, min=least, max=most, step=step, readout_format=digits, **shared)
        elif kind == "choice":
            widget = widgets.Dropdown(options=_options(control), **shared)
        elif kind == "steps":
            widget = widgets.SelectionSlider(options=_options(control), **shared)
            widget.continuous_update = not control["slow"]
        elif kind == "number":
            widget = widgets.FloatText(step=None, continuous_update=True, **shared)
        elif kind == "check":
            widget = widgets.Checkbox(indent=False, **shared)
        else:
            box = widgets.Textarea if kind == "area" else widgets.Text
            widget = box(placeholder=control["placeholder"], **shared)
            if kind == "area":
                widget.rows = control["rows"]
        widget.observe(lambda change: self._moved(name, change["new"]), "value")
        return widget

    def _moved(self, name: str, value: Any) -> None:
        if not self._showing:
            finite = not isinstance(value, float) or math.isfinite(value)
            self.send_event({"type": "set", "name": name, "value": value if finite else str(value)})

    def _show(self, state: Values, answered: str | None = None) -> None:
        with self.picture.hold_sync():
            self.picture.value, self.picture.stale = state["picture"], state["stale"]
            self.picture.answered = answered or self.picture.answered
        self.report.value, self.message.value = state["words"], escape(state["message"])
        self._showing = True
        try:
            for row in state["rows"]:
                for control in row:
                    self._update(control, state)
        finally:
            self._showing = False

    def _update(self, control: Values, state: Values) -> None:
        name = control["name"]
        widget, before, self._declared[name] = self.controls[name], self._declared[name], control
        with widget.hold_sync():
            if control != before:
                widget.disabled = control["disabled"]
                if control["kind"] == "area":
                    widget.rows = control["rows"]
                if control["range"]:
                    widget.max = control["range"][1]
                if control["options"] != before["options"]:
                    widget.options = _options(control)
            if name in state["values"] and widget.value != (value := state["values"][name]):
                widget.value = value if control["kind"] in ("text", "area") else _python(value)
            (widget.add_class if name == state["blamed"] else widget.remove_class)("wg-blamed")

    def _wait(self, text: str) -> None:
        self.message.value, self.picture.stale = escape(text), True

    def _still(self) -> dict[str, Any]:
        self._kept = self.session.values
        return still(self.session, self._space)

    @cached_property
    def _space(self) -> Values | None:
        return describe(self.session.scene.space)

    def _ipython_display_(self) -> None:
        # Two outputs, because JupyterLab prefers a dead widget to a picture in the same one.
        display(self._repr_mimebundle_() | {"text/plain": ""}, raw=True)
        self._stills.append(display(self._still(), raw=True, display_id=True))
        SHOWN.append(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def _python(value: Any) -> Any:
    """JSON has no infinity and no NaN, so the values hold their names."""
    return float(value) if value in ("inf", "-inf", "nan") else value


def _options(control: Values) -> list[tuple[str, Any]]:
    return [(label, _python(value)) for label, value in control["options"]]
