"""How soon an explorer answers: Python's share of a frame, and pointer to screen in JupyterLab.

python tests/benchmarks/explorers.py
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from wordgeom.workbook.starter import lay_out

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))
from measure import row

import driving

FRAMES = 60
# What the pointer holds or passes over.
TARGETS = {
    "gram_schmidt": "tip 2",
    "projection": "turn",
    "threshold": "cut",
    "venn": "move 2",
    "simulation": "band",
    "sentences": "circles",
}
# From the pointer's event until the frame with the new picture has been painted.
STOPWATCH = """picture => {
    let start, finish;
    for (const type of ["pointerrawupdate", "pointermove"]) {
        picture.addEventListener(type, event => (start ||= event.timeStamp), true);
    }
    window.arm = () => { start = 0; window.lap = new Promise(done => (finish = done)); };
    new MutationObserver(() => {
        const [from, done] = [start, finish];
        if (from) requestAnimationFrame(() => setTimeout(() => done(performance.now() - from)));
    }).observe(picture, {subtree: true, attributes: true, childList: true, characterData: true});
}"""


def python_share():
    """The host's whole answer to an event: the scene, its markup, the widgets and the still."""
    names = {}
    exec(driving.SETUP, names)
    words = names["space"].nearest("money", FRAMES)[0]
    typed = {
        "neighbors": ("text", words),
        "gram_schmidt": ("v3", [f"1, 0.{n}, 1" for n in range(FRAMES)]),
        "projection": ("pair", range(FRAMES)),
        "threshold": ("threshold", np.linspace(0.4, 0.6, FRAMES).tolist()),
        "venn": ("ab", np.linspace(0.08, 0.12, FRAMES).tolist()),
        "simulation": ("k", np.linspace(0.5, 0.7, FRAMES).tolist()),
        "sentences": ("words", [f"she had {word}" for word in words]),
    }
    eight = [f"one of the most important things in {word}" for word in words]
    heaviest = {
        "neighbors": ("with rare words", {"name": "common", "value": False}, words),
        "projection": ("with WordNet", {"name": "model", "value": "wordnet"}, range(FRAMES)),
        "sentences": ("for eight words", {"name": "smooth", "value": True}, eight),
    }
    for kind, source in driving.SEVEN.items():
        explorer = eval(source, names)
        name, values = typed[kind]
        events = {"a control": [{"type": "set", "name": name, "value": v} for v in values]}
        if target := TARGETS.get(kind):
            move = "point" if kind in ("simulation", "sentences") else "drag"
            start = {"type": move, "target": target, "from": [150, 150]}
            events = {
                "the pointer": [start | {"at": [150 + n, 150]} for n in range(FRAMES)]
            } | events
        for by, some in events.items():
            times = []
            for event in some:
                began = time.process_time()
                explorer.send_event(event)
                if by == "a control":
                    explorer._still()
                times.append(1000 * (time.process_time() - began))
            report(f"`{type(explorer).__name__}`, Python's share, by {by}", times, 10)
        if kind in heaviest:
            what, setting, values = heaviest[kind]
            explorer.send_event({"type": "set", **setting})
            times = []
            for value in values:
                began = time.process_time()
                explorer.controls[name].value = value
                times.append(1000 * (time.process_time() - began))
            report(f"`{type(explorer).__name__}`, Python's share, {what}", times, 10)


def pointer_to_screen():
    with tempfile.TemporaryDirectory() as folder, driving.chromium() as browser:
        lay_out(Path(folder))
        driving.write_seven(folder)
        with driving.jupyterlab(folder) as server:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            driving.run_all(page, server, "seven")
            for kind, target in TARGETS.items():
                explorer = driving.explorer(page, kind)
                explorer.locator(".wg-picture").evaluate(STOPWATCH)
                x, y = driving.middle(driving.mark(explorer, target))
                page.mouse.move(x, y)
                page.mouse.down()
                page.wait_for_timeout(500)
                times = []
                for n in range(FRAMES):
                    page.evaluate("arm()")
                    page.mouse.move(x + (n % 20 + 1) * 2, y - n // 20)
                    lap = "Promise.race([lap, new Promise(late => setTimeout(late, 1000))])"
                    if took := page.evaluate(lap):  # or the same mark is still the nearest
                        times.append(took)
                page.mouse.up()
                name = driving.SEVEN[kind].split("(")[0].split(".")[-1]
                report(f"`{name}`, pointer to screen", times, 50)


def report(work, times, target):
    median, slow = np.percentile(times, [50, 95])
    row(
        work,
        f"{median:.1f} ms",
        "",
        f"19 in 20 within {slow:.1f} ms",
        f"{target} ms",
        median <= target,
    )


def explorers():
    python_share()
    pointer_to_screen()


if __name__ == "__main__":
    explorers()
