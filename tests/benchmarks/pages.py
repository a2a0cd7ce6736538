"""The exported site in Chromium, from files: the time to live, and the time for a change.

`python tests/benchmarks/pages.py [SITE]` measures a site that is already written.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from measure import row

from wordgeom.workbook.site import write_site
from wordgeom.workbook.starter import lay_out

sys.path.append(str(Path(__file__).parents[1] / "browser"))
from driving import chromium

TYPED = "the committee approved a new bridge over the estuary"
# A page, a control's label, and the values that it is given in turn.
CHANGES = [
    ("index", "Hypothesis", [TYPED[:n] for n in range(6, len(TYPED))]),
    ("01_building_the_space", "Phrase", [TYPED[4:n] for n in range(6, 36)]),
    ("02_orthonormal_basis", "v₁", [f"1.{n}, 0.5, 0" for n in range(20)]),
    ("04_regression_and_roc", "Threshold", [f"0.{n}" for n in range(40, 60)]),
    ("05_venn_geometry", "P(AB)", [f"0.{n}" for n in range(100, 120)]),
    ("06_venn_simulations", "k", [f"0.{n}" for n in range(61, 80)]),
    ("07_how_far_the_basis_goes", "Hypothesis", [TYPED[:n] for n in range(6, len(TYPED))]),
    ("08_why_063_and_real_sentences", "Words", [f"one of {w}" for w in TYPED.split()[:-1]]),
]
LIVE = """() => new Promise(done => setInterval(
    () => document.querySelector("[data-state=live]") && done(performance.now()), 10))"""
# From the input event until the answer is in the page and has been laid out.
CHANGE = """async (input, values) => {
    const root = input.closest(".explorer"), times = [];
    let answered;
    new MutationObserver(() => root.ariaBusy === "false" && root.offsetHeight && answered())
        .observe(root, { attributeFilter: ["aria-busy"] });
    for (const value of values) {
        await new Promise(done => setTimeout(done, 50));
        const start = performance.now();
        input.value = value;
        input.dispatchEvent(new Event("input"));
        await new Promise(done => answered = done);
        times.push(performance.now() - start);
    }
    return times;
}"""


def pages(site=None):
    with tempfile.TemporaryDirectory() as folder:
        if site is None:
            lay_out(Path(folder))
            site = write_site(Path(folder), say=len).parent
        with chromium() as browser:
            for name, label, values in CHANGES:
                with browser.new_context(offline=True) as context:
                    page = context.new_page()
                    page.goto((site / f"{name}.html").as_uri())
                    live = page.evaluate(LIVE) / 1000
                    control = page.get_by_label(label, exact=True)
                    control.scroll_into_view_if_needed()
                    times = control.evaluate(CHANGE, values)
                change = statistics.median(times)
                slowest = f"slowest {max(times):.0f} ms"
                row(f"Page {name}, until live", f"{live:.1f} s", "", "", "4 s", live <= 4)
                row(f"A change of {label}", f"{change:.0f} ms", "", slowest, "50 ms", change <= 50)


if __name__ == "__main__":
    pages(*(Path(name).resolve() for name in sys.argv[1:]))
