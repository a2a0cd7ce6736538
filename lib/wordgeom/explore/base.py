"""What every explorer shares: a fixed layout, calm errors, and a picture for readers."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as widgets
from PIL import Image

from wordgeom.plots.picture import Picture

WIDTH = "760px"


class Explorer(widgets.VBox):
    """Controls above a picture above a report in words.

    A subclass makes its controls, calls `__init__`, and writes `redraw`. If `redraw` raises a
    ValueError, its message is shown and the last good picture stays.
    """

    alt = ""  # the picture in words

    def __init__(
        self,
        hint: str,
        rows: Sequence[widgets.Widget],
        watch: Sequence[widgets.ValueWidget],
        report_height: int = 60,
    ) -> None:
        self.picture = widgets.Image(format="png", layout={"width": "100%", "margin": "6px 0"})
        self.message = widgets.HTML(layout={"flex": "none", "display": "none"})
        self.report = widgets.HTML(layout={"flex": "none"})
        # A fixed height, so that nothing below jumps when the words change.
        words = widgets.VBox(
            [self.message, self.report],
            layout={"height": f"{report_height + 30}px", "overflow": "auto", "flex": "none"},
        )
        self._held = False
        super().__init__(
            [widgets.HTML(paragraph(f"<b>Try this.</b> {escape(hint)}")), *rows]
            + [self.picture, words],
            layout={"width": "100%", "max_width": WIDTH},
        )
        self.redraw()
        for control in watch:
            control.observe(self.refresh, "value")

    def redraw(self) -> None:
        """Set `picture.value` and `report.value` from the controls."""
        raise NotImplementedError

    def frames(self) -> list[tuple[str, bytes]]:
        """Captions and PNGs to step through where there is no kernel."""
        return []

    def refresh(self, _change: object = None) -> None:
        if self._held:
            return
        self.say("")
        try:
            self.redraw()
        except ValueError as error:
            self.say(str(error))

    def say(self, text: str) -> None:
        self.message.value = paragraph(f"<i>{escape(text)}</i>") if text else ""
        self.message.layout.display = None if text else "none"

    @contextmanager
    def working(self, text: str) -> Iterator[None]:
        """Show that something slow is under way."""
        self.say(text)
        try:
            yield
        finally:
            self.say("")

    @contextmanager
    def held(self) -> Iterator[None]:
        """Set several controls without a redraw for each."""
        before, self._held = self._held, True
        try:
            yield
        finally:
            self._held = before

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        frames = tuple((caption, _compact(png)) for caption, png in self.frames())
        still = Picture(_compact(bytes(self.picture.value)), self.alt, frames=frames)
        data, metadata = still._repr_mimebundle_()
        return super()._repr_mimebundle_(**kwargs) | data, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def paragraph(html: str) -> str:
    """Markup that wraps like prose; a widget's own line height is that of a button."""
    return f'<div style="line-height:1.45;overflow-wrap:anywhere">{html}</div>'


def row(*controls: widgets.Widget) -> widgets.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return widgets.HBox(controls, layout={"flex_flow": "row wrap"})


def _compact(png: bytes) -> bytes:
    # Live frames are compressed for speed; those that stay in the notebook, for size.
    buffer = io.BytesIO()
    Image.open(io.BytesIO(png)).save(buffer, "png")
    return buffer.getvalue()
