"""A button for each word of a text, to switch it off and on."""

from collections.abc import Callable, Iterable

import ipywidgets as widgets

MOST = 80


class Switches(widgets.HBox):
    """The buttons are reused as the words change: a widget lives until it is closed."""

    def __init__(self, label: str, on_change: Callable[[], None]) -> None:
        self.buttons: list[widgets.ToggleButton] = []
        self.words: list[str] = []
        self.off: set[str] = set()
        self._on_change = on_change
        self._box = widgets.HBox(
            layout={
                "flex_flow": "row wrap",
                "align_content": "flex-start",
                "height": "58px",
                "overflow": "auto",
                "flex": "1",
            }
        )
        name = widgets.Label(
            label, layout={"width": "84px", "justify_content": "flex-end", "display": "flex"}
        )
        super().__init__([name, self._box])

    def offer(self, words: Iterable[str]) -> None:
        """Show these words. One that was off, and is still among them, stays off."""
        self.words = list(dict.fromkeys(words))
        self.off &= set(self.words[:MOST])
        while len(self.buttons) < min(len(self.words), MOST):
            layout = {"width": "auto", "height": "24px", "padding": "0 8px"}
            self.buttons.append(widgets.ToggleButton(True, layout=layout))
            self.buttons[-1].observe(self._toggled, "value")
        for button, word in zip(self.buttons, self.words, strict=False):
            on = word not in self.off
            button.description, button.value = word, on
            button.button_style = "primary" if on else ""
            button.style.text_color = "white" if on else None
            button.style.text_decoration = None if on else "line-through"
        self._box.children = self.buttons[: len(self.words)]

    def _toggled(self, change: dict) -> None:
        word = change["owner"].description
        if change["new"] == (word in self.off):  # otherwise `offer` moved it, not the reader
            self.off ^= {word}
            self._on_change()
