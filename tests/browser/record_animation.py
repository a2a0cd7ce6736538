"""Record docs/projection.gif from the projection explorer, running in JupyterLab.

python tests/browser/record_animation.py
"""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from driving import PATIENCE, chromium, explorer, jupyterlab, mark, middle, redrawn, run_all
from wordgeom.workbook.starter import lay_out

GIF = Path(__file__).parents[2] / "docs" / "projection.gif"
SWITCHED = ["astronomers", "saturn", "moons", "telescope"]
TYPED = "Scientists photographed a comet."


def scenes(shown):
    """Play with the explorer, saying after each move how many milliseconds to linger."""
    mouse = shown.page.mouse
    yield 1800
    with redrawn(shown):
        mark(shown, "word 2").hover()
    yield 1800
    for words, pause in ((SWITCHED, 700), (SWITCHED[::-1], 250)):
        for word in words:
            with redrawn(shown):
                shown.get_by_role("button", name=word, exact=True).click()
            yield pause
    x, y = middle(mark(shown, "turn"))
    mouse.move(x, y)
    mouse.down()
    for step in [*range(1, 10), *range(8, -1, -1)]:
        with redrawn(shown):
            mouse.move(x - 16 * step, y + 2 * step)
        yield 90
    mouse.up()
    shown.get_by_label("Model", exact=True).select_option(label="residuals, with WordNet")
    shown.get_by_text("Every word is supported").wait_for(timeout=PATIENCE)
    yield 1800
    with redrawn(shown):
        shown.get_by_label("Hypothesis", exact=True).fill(TYPED)
    yield 3000


def record():
    frames, durations = [], []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        lay_out(Path(folder))
        with jupyterlab(folder) as server:
            page = browser.new_page(viewport={"width": 1300, "height": 1200})
            run_all(page, server, "03_basis_metrics")
            shown = explorer(page, "projection")
            for duration in scenes(shown):
                page.wait_for_timeout(300)  # for the words under the picture
                shot = Image.open(io.BytesIO(shown.screenshot())).convert("RGB")
                frames.append(ImageOps.expand(shot, 12, "white"))
                durations.append(duration)
    # One palette and no dithering, so that a frame stores only what changed.
    every = Image.fromarray(np.concatenate(frames))
    palette = every.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(GIF, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    print(f"{GIF.name}: {sum(durations) / 1000:.0f} s, {GIF.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    record()
