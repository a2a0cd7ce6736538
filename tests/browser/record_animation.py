"""Record docs/projection.gif from the projection explorer, running in JupyterLab.

python tests/browser/record_animation.py
"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from driving import chromium, explorers, jupyterlab, redrawn, run_all
from wordgeom.workbook.starter import lay_out

GIF = Path(__file__).parents[2] / "docs" / "projection.gif"
SWITCHED = ["saturn", "moons", "telescope", "astronomers"]
TYPED = "Doctors photographed the moon with a camera."


def scenes(explorer):
    """Play with the explorer, saying after each move how many milliseconds to linger."""
    yield 2000
    for words, pause in ((SWITCHED, 900), (SWITCHED[::-1], 350)):
        for word in words:
            with redrawn(explorer):
                explorer.get_by_role("button", name=word, exact=True).click()
            yield pause
        yield 700
    words = TYPED.split()
    for count in range(1, len(words) + 1):
        with redrawn(explorer):
            explorer.get_by_label("Hypothesis", exact=True).fill(" ".join(words[:count]))
        yield 600
    yield 1200
    explorer.locator(".noUi-handle").focus()
    for _ in range(6):
        with redrawn(explorer):
            explorer.page.keyboard.press("ArrowLeft")
        yield 600
    yield 1500


def record():
    frames, durations = [], []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        lay_out(Path(folder))
        with jupyterlab(folder) as server:
            page = browser.new_page(viewport={"width": 1300, "height": 1200})
            run_all(page, server, "03_basis_metrics")
            explorer = explorers(page).first
            for duration in scenes(explorer):
                page.wait_for_timeout(300)  # for the words under the picture
                shot = Image.open(io.BytesIO(explorer.screenshot())).convert("RGB")
                frames.append(ImageOps.expand(shot, 12, "white"))
                durations.append(duration)
    # One palette and no dithering, so that a frame stores only what changed.
    palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(GIF, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    print(f"{GIF.name}: {sum(durations) / 1000:.0f} s, {GIF.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    record()
