"""Venn diagrams, beside matplotlib-venn."""

import warnings
from functools import partial

import numpy as np
from matplotlib_venn.layout.venn3 import DefaultLayoutAlgorithm
from measure import best_time, race, row

from wordgeom import venn


def diagrams():
    runs = venn.simulate(10**6, model="independent", highest=0.5)
    a, b, c, ab, ac, bc, abc = runs[["a", "b", "c", "ab", "ac", "bc", "abc"]].to_numpy().T
    ours, _ = best_time(partial(venn.center_area, a, b, c, ab, ac, bc), 7)
    only = [a - ab - ac + abc, b - ab - bc + abc, ab - abc, c - ac - bc + abc, ac - abc, bc - abc]
    regions, layout = np.transpose([*only, abc]).clip(0).tolist(), DefaultLayoutAlgorithm()
    with warnings.catch_warnings(action="ignore"):
        theirs, _ = best_time(lambda: [layout(sizes) for sizes in regions], 1)
    race(f"Centre areas, {len(runs):,} diagrams", ours, "matplotlib-venn's layout", theirs, 50)

    times = [best_time(partial(venn.simulate, 10**power), 7)[0] for power in (4, 6, 8)]
    shown, growth = ", ".join(f"{t:.3f}" for t in times), times[-1] / times[0]
    row(
        "Simulating 10⁴, 10⁶, 10⁸ trials",
        f"{shown} s",
        "",
        f"{growth:.1f}× the time",
        "no growth",
        growth < 1.2,
    )
