"""A text's nearest words, as a list and as a map. Each word can be clicked."""

from collections.abc import Sequence

import numpy as np

from wordgeom.plots.colors import BLUE, FAINT, GREY, INK
from wordgeom.plots.marks import fixed
from wordgeom.plots.svg import Panel, fitted, text_width

HEIGHT = 320


def ranked(words: Sequence[str], cosines: np.ndarray, pointed: int | None) -> Panel:
    panel = Panel(330, HEIGHT, "Nearest words, by cosine", "Bars for the nearest words' cosines.")
    for i, (word, cosine) in enumerate(zip(words, cosines, strict=True)):
        y = 38 + 24 * i
        with panel.target(f"list {i}", "pick", f"Go to {word}"):
            panel.box(0, y - 12, 330, 24, BLUE, 0.12 * (i == pointed))
            panel.write(112, y, fitted(word, 108), anchor="end")
            panel.box(120, y - 6, 170 * cosine, 12, BLUE)
            panel.write(126 + 170 * max(cosine, 0), y, fixed(cosine), GREY)
    return panel


def dial(
    query: str, words: Sequence[str], cosines: np.ndarray, seats: np.ndarray, pointed: int | None
) -> Panel:
    """Each word as far from the centre as its angle from the query, at its seat round the rim."""
    alt = "The nearest words as dots, each as far from the centre as its angle."
    panel = Panel(450, HEIGHT, "Distance from the centre is the angle", alt)
    panel.look((-90, -90), (90, 90), (110, 49, 340, 279))
    turn = np.linspace(0, 2 * np.pi, 61)
    for degrees in (30, 60, 90):
        panel.line(degrees * np.c_[np.sin(turn), np.cos(turn)], FAINT, 1)
    for degrees in (60, 90):  # nearer in, the dots would cover it
        panel.write(225, panel.pixels((0, degrees - 6))[1], f"{degrees}°", GREY, "middle", size=10)
    for i, (word, cosine, seat) in enumerate(zip(words, cosines, seats, strict=True)):
        turn = 2 * np.pi * (seat + 0.5) / (len(words) + len(words) % 2)
        way, angle = np.array([np.sin(turn), np.cos(turn)]), np.degrees(np.arccos(cosine))
        place, name, chosen = min(angle, 90) * way, fitted(word, 96), i == pointed
        x, y = panel.pixels(98 * way)
        width = text_width(name) + 12
        x -= 4 if way[0] > 0 else width - 4
        with panel.target(f"map {i}", "pick", f"Go to {word}"):
            panel.line([place, 93 * way], BLUE if chosen else GREY, 1.5 if chosen else 0.5)
            panel.dot(place, BLUE, 10, 0.25 * chosen)
            panel.dot(place, BLUE)
            panel.box(x, y - 11, width, 22, BLUE, 0.12 * chosen)
            panel.write(x + width / 2, y, name, BLUE, "middle")
    panel.dot((0, 0), INK, 5)
    panel.write(225, HEIGHT - 9, f"● {fitted(query, 380)}", anchor="middle", bold=True)
    return panel
