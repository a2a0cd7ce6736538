"""Gram-Schmidt, step by step, in three dimensions that the reader can turn."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordgeom.entailment.basis import WORD_TOLERANCE, gram_schmidt_steps, orthonormal_basis
from wordgeom.explore.scene import (
    DEFAULT_SPACE,
    Control,
    Drag,
    Pointer,
    Refusal,
    Scene,
    Values,
    View,
    same,
)
from wordgeom.plots.panels import basis as draw
from wordgeom.plots.panels.view import clearest, screen, turned

EXAMPLES = {
    "three independent vectors": [(1.6, -0.3, 0), (0.9, 1.4, 0.1), (1.0, 0.4, 1.3)],
    "the third depends on the others": [(1.5, -0.4, 0.2), (0.9, 1.3, 0.4), (-0.6, 1.7, 0.2)],
    "two are nearly parallel": [(0.8, 1.3, 0.2), (0.7, 1.3, 0.55), (1.2, -0.6, 0.9)],
}
BOXES = ("v1", "v2", "v3")


class GramSchmidt(Scene):
    kind = "gram_schmidt"
    hint = (
        "Press Next until v₃ has a shadow and a remainder. Drag its tip and watch them follow, "
        "then drag the floor until the blue plane is edge on. What if the third vector depends on "
        "the others?"
    )

    def __init__(self, vectors: ArrayLike | None = None, space: Any = None) -> None:
        if space is not None and not hasattr(space, "embed"):
            raise ValueError(
                f"Expected a space, such as wg.default_space(), not {type(space).__name__}."
            )
        self.space = DEFAULT_SPACE if space is None else space
        try:
            table = np.array(
                EXAMPLES["three independent vectors"] if vectors is None else vectors, float
            )
        except (TypeError, ValueError):
            table = np.empty(0)
        if table.ndim != 2 or not 1 <= len(table) <= 3 or table.shape[1] not in (2, 3):
            raise ValueError(
                "Give up to three vectors of three numbers each, such as [[2, 0, 0], [1, 3, 4]]."
            )
        self.values = _opening(table) | {"words": "", "step": 1}

    @classmethod
    def from_data(cls, data: Values, space: Any, wordnet: Callable[[], Any] | None) -> Scene:
        return cls(space=space)

    def controls(self, values: Values) -> list[list[Control]]:
        last = _last_step(values)
        return [
            [
                Control("example", "choice", "Vectors", 300, [*same(*EXAMPLES), ("your own", "")]),
                Control(
                    "words",
                    "text",
                    "or words",
                    300,
                    placeholder="three, such as: saturn moons planet",
                ),
            ],
            [
                Control("back", "button", "Back", 80, disabled=values["step"] == 1),
                Control("next", "button", "Next", 80, disabled=values["step"] == last),
                Control("step", "slider", "Step", 160, range=(1, last, 1)),
            ],
            [Control(box, "text", f"v{draw.SUBSCRIPTS[i]}", 200) for i, box in enumerate(BOXES)],
        ]

    def view(self, values: Values, pointer: Pointer) -> View:
        if values["words"].strip() and not values["names"]:
            self._word_vectors(values["words"])  # which says why they have none
        vectors = _vectors(values)
        moment = (gram_schmidt_steps(vectors), *divmod(int(values["step"]) - 1, len(draw.PHASES)))
        names = [
            f"v{i} {word}".strip()
            for i, word in zip(draw.SUBSCRIPTS, values["names"] or [""] * 3, strict=False)
        ]
        angles, reach = (values["turn"], values["tilt"]), values["reach"] or _reach(vectors)
        words = f"<b>Step {values['step']} of {_last_step(values)}.</b> {draw.caption(*moment)}"
        if values["names"]:
            words += (
                f" These are the vectors of {escape(', '.join(values['names']))}, with their true "
                "lengths and angles, seen in the few dimensions that they span."
            )
        return View([draw.scene(*moment, names, *angles, reach), draw.working(*moment)], words)

    def changed(self, values: Values, name: str) -> Values:
        if name in ("back", "next"):
            step = values["step"] + (1 if name == "next" else -1)
            return {"step": min(max(step, 1), _last_step(values))}
        changes: Values = {}
        if name == "example" and values[name]:
            changes = _opening(EXAMPLES[values[name]]) | {"words": ""}
        elif name == "words":
            changes = {"names": []}
            with suppress(Refusal):  # `view` says why
                words, vectors = self._word_vectors(values[name])
                changes = _opening(vectors, digits=4) | {"names": words}
        elif name in BOXES:
            changes = {"example": "", "words": "", "names": [], "reach": 0}
        return changes | {"step": min(values["step"], _last_step(values | changes))}

    def dragged(self, values: Values, drag: Drag) -> Values:
        vectors, moved = _vectors(values), drag.end - drag.start
        reach = values["reach"] or _reach(vectors)
        if drag.target == "turn":
            return turned(values["turn"], values["tilt"], 70 * moved / reach)
        if not moved.any():
            return {}
        i = int(drag.target[-1])
        vectors[i] += moved @ screen(values["turn"], values["tilt"])[:2]
        vectors[i] = vectors[i].round(2 - math.floor(math.log10(reach)))
        outgrown = drag.done and _reach(vectors) > 1.08 * reach
        own = {"example": "", "words": "", "names": []}
        return own | {BOXES[i]: _written(vectors[i]), "reach": 0 if outgrown else reach}

    def _word_vectors(self, text: str) -> tuple[list[str], np.ndarray]:
        """The words, and their coordinates in a basis of their own span."""
        if not text.strip():
            raise Refusal("Type up to three words.", "words")
        if self.space is DEFAULT_SPACE:
            from wordgeom.lsa.default import default_space

            self.say("Opening the space…")
            self.space = default_space(progress=False)
        words = self.space.embed(text)
        if words.unknown:
            raise Refusal(f"The space has no vector for: {', '.join(words.unknown[:10])}.", "words")
        if not 1 <= len(words.tokens) <= 3:
            raise Refusal(
                "Type up to three words. Stop words, such as “the”, have no vectors.", "words"
            )
        coordinates = words.vectors @ orthonormal_basis(words.vectors, WORD_TOLERANCE).T
        lengths = np.linalg.norm(coordinates, axis=1, keepdims=True)
        return list(words.tokens), coordinates * (abs(coordinates) > WORD_TOLERANCE * lengths)


def _opening(vectors: ArrayLike, digits: int = 17) -> Values:
    """The boxes for these vectors, and the clearest view of them."""
    written = [_written([*row, 0, 0, 0][:3], digits) for row in np.asarray(vectors, float)]
    values: Values = dict(zip(BOXES, [*written, "", ""], strict=False))
    table = _vectors(values)
    steps = gram_schmidt_steps(table)
    example = next((name for name, v in EXAMPLES.items() if np.array_equal(v, table)), "")
    parts = np.array([part for s in steps for part in (s.vector, s.shadow, s.remainder)])
    return values | clearest(parts) | {"example": example, "names": [], "reach": 0}


def _written(vector: Any, digits: int = 17) -> str:
    return ", ".join(repr(float(f"{x:.{digits}g}") + 0.0).removesuffix(".0") for x in vector)


def _filled(values: Values) -> int:
    """How many vectors there are: empty boxes at the end are left out."""
    return max((i + 1 for i, box in enumerate(BOXES) if str(values[box]).strip()), default=1)


def _last_step(values: Values) -> int:
    return len(draw.PHASES) * _filled(values)


def _vectors(values: Values) -> np.ndarray:
    vectors = []
    for i, box in enumerate(BOXES[: _filled(values)]):
        typed = re.findall(r"[^\s,;()\[\]]+", values[box].replace("−", "-"))
        try:
            x, y, z = (float(a) / float(b or 1) for a, _, b in (n.partition("/") for n in typed))
        except (ValueError, ZeroDivisionError):
            raise Refusal(
                f"v{draw.SUBSCRIPTS[i]} needs three numbers, such as 1, 0.5, −2.", box
            ) from None
        if not all(n == 0 or 1e-100 <= abs(n) <= 1e100 for n in (x, y, z)):
            raise Refusal("Each number must be 0, or between 1e−100 and 1e100 in size.", box)
        vectors.append((x, y, z))
    return np.array(vectors)


def _reach(vectors: np.ndarray) -> float:
    longest = float(np.linalg.norm(vectors, axis=1).max())
    return 1.0 if longest == 0 or 0.6 < longest < 1 else longest
