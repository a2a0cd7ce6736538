"""Controls and wording that the explorers of a space share."""

from collections.abc import Sequence
from html import escape

import ipywidgets as widgets

from wordgeom.text.embedding import WordSpace

MAX_TYPED = 2_000  # characters: beyond this the picture could not keep up with typing


def dims_slider(space: WordSpace, choices: Sequence[int]) -> widgets.SelectionSlider:
    """A choice of dimensions; fixed, for a space that has no leading ones to keep."""
    fewer = [k for k in choices if k < space.dims] if hasattr(space, "truncate") else []
    return widgets.SelectionSlider(
        options=[*fewer, space.dims],
        value=space.dims,
        description="Dimensions",
        disabled=not fewer,
        continuous_update=False,
    )


def typed(control: widgets.Text | widgets.Textarea) -> str:
    if len(control.value) > MAX_TYPED:
        raise ValueError(
            f"The {control.description.lower()} has {len(control.value):,} characters, and an "
            f"explorer takes {MAX_TYPED:,}. The library's functions take far more."
        )
    return control.value


def unknown_words(words: Sequence[str]) -> str:
    """A sentence of HTML that names them."""
    return f"Unknown words: <b>{escape(', '.join(words))}</b>." if words else "Every word is known."
