"""Fills the cache with the slow parts of the site. `reproduce` runs it beside the notebooks."""

import gc

import wordgeom as wg
from wordgeom.explore.projection import Projection
from wordgeom.workbook import runtime
from wordgeom.workbook.live.bundle import default_space_files

if __name__ == "__main__":
    gc.set_threshold(100_000)  # as in the notebooks' kernels
    runtime.python()  # without it the explorers are stills, and need none of this
    default_space_files()
    Projection(wg.default_space()).page_data()
