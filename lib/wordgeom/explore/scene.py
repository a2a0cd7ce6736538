"""What an explorer is, whoever hosts it: controls, and functions from their values to a view."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np

from wordgeom.plots.svg import Panel

Values = dict[str, Any]  # plain JSON, and the whole of an explorer's state
MAX_TYPED = 2_000  # characters: beyond this the picture could not keep up with typing
DEFAULT_SPACE: Any = object()  # stands for `default_space()` until a word is looked up


@dataclass(frozen=True)
class Control:
    """A control as data. "choice" is a menu of `options`, and "steps" a slider over them."""

    name: str
    kind: Literal["text", "area", "number", "choice", "steps", "slider", "check", "button"]
    label: str
    width: int = 240  # pixels; the controls of a row share what is left over, or wrap
    options: Sequence[tuple[str, Any]] = ()  # label, value
    range: tuple[float, float, float] | None = None  # least, most, step
    rows: int = 1
    placeholder: str = ""
    disabled: bool = False
    slow: bool = False  # a slider that waits until it is let go

    def check(self, value: object) -> None:
        if self.kind in ("text", "area"):
            if not isinstance(value, str):
                raise Refusal(f"{self.label} must be text.", self.name)
            if len(value) > MAX_TYPED:
                raise Refusal(
                    f"{self.label} has {len(value):,} characters, and an explorer takes "
                    f"{MAX_TYPED:,}. The library's functions take far more.",
                    self.name,
                )
        elif self.kind in ("number", "slider"):
            least, most, _ = self.range or (-math.inf, math.inf, 0)
            if not (isinstance(value, Real) and least <= float(value) <= most):
                between = f" from {least:g} to {most:g}" if self.range else ""
                raise Refusal(f"{self.label} must be a number{between}.", self.name)
        elif self.options and all(value != option for _, option in self.options):
            raise Refusal(f"{self.label} has no such choice.", self.name)


class Refusal(ValueError):
    """There is no picture of these values, because of the control called `blamed`."""

    def __init__(self, message: str, blamed: str) -> None:
        super().__init__(message)
        self.blamed = blamed


class View(NamedTuple):
    panels: Sequence[Panel]
    words: str  # HTML
    note: str = ""  # plain text, to go beside the controls


class Pointer(NamedTuple):
    """The target under the pointer or in focus, and the place, in its panel's own units."""

    target: str = ""
    at: np.ndarray = np.zeros(2)
    panel: Panel | None = None

    def nearest(self, points: np.ndarray) -> int:
        """Which of the points (n, 2) looks nearest."""
        assert self.panel is not None
        return self.panel.nearest(points, self.at)


class Drag(NamedTuple):
    """From where a target was grabbed to where it is now. An arrow key is a short drag."""

    target: str
    start: np.ndarray
    end: np.ndarray
    keys: int  # for an arrow key: +1 right or up, −1 left or down, ten times that with Shift
    done: bool


class Scene:
    """An explorer with no host. `values` is the state that it opens in; methods change nothing,
    and those that answer the reader return the values that should change."""

    kind = hint = ""
    values: Values
    space: Any = None
    public = True  # whether `page_data` follows from `saved_data` and the public corpora
    say: Callable[[str], None] = staticmethod(lambda _: None)  # a host's way to show a long wait

    def controls(self, values: Values) -> list[list[Control]]:
        raise NotImplementedError

    def view(self, values: Values, pointer: Pointer) -> View:
        """The picture and words. Raises a ValueError that says why, if there are none."""
        raise NotImplementedError

    def switches(self, values: Values) -> dict[str, bool]:
        """Words to show above the picture as switches, and whether each is on."""
        return {}

    def changed(self, values: Values, name: str) -> Values:
        """The control `name` has just been set, or pressed."""
        return {}

    def dragged(self, values: Values, drag: Drag) -> Values:
        """`values` are those of the moment when the target was grabbed."""
        return {}

    def clicked(self, values: Values, pointer: Pointer) -> Values:
        return {}

    def switched(self, values: Values, word: str) -> Values:
        return {}

    def saved_data(self) -> Values:
        """The little that is stored in a notebook, besides the values."""
        return {}

    def page_data(self) -> Values:
        """All that `from_data` needs where there is only NumPy, as plain JSON."""
        return self.saved_data()

    @classmethod
    def from_data(cls, data: Values, space: Any, wordnet: Callable[[], Any] | None) -> "Scene":
        return cls(**data)


def same(*options: Any) -> list[tuple[str, Any]]:
    """Options that are their own labels."""
    return [(str(option), option) for option in options]


def dimensions(space: Any, choices: Sequence[int]) -> Control:
    """A choice of dimensions; fixed, for a space that has no leading ones to keep."""
    fewer = [k for k in choices if k < space.dims] if hasattr(space, "truncate") else []
    options = same(*fewer, space.dims)
    return Control("dims", "steps", "Dimensions", 260, options, disabled=not fewer, slow=True)


def unknown_words(words: Sequence[str]) -> str:
    more = ", …" if len(words) > 12 else "."
    return f"Unknown words, left out: {', '.join(words[:12])}{more}" if words else ""
