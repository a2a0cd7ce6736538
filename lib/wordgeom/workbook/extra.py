"""Telling a reader how to get the contextual extra, which notebook 09 needs."""

import re
import sys
from importlib.metadata import requires
from importlib.util import find_spec

from wordgeom.files import find_workbook
from wordgeom.workbook.notebooks import CONTEXTUAL


class MissingExtra(ValueError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of a traceback


def require_contextual() -> None:
    """If the extra is missing, say how to install it and how to get the saved notebook back."""
    wanted = [r.partition(";")[0].strip() for r in requires("wordgeom") or () if "contextual" in r]
    if all(find_spec(re.split(r"[^\w-]", name)[0].replace("-", "_")) for name in wanted):
        return
    python, packages = f'"{sys.executable}"', " ".join(f'"{name}"' for name in wanted)
    message = (
        "Notebook 09 needs the contextual extra. Install it in the Python that is running:\n\n"
        f"    {python} -m pip install {packages}\n"
    )
    if "ipykernel" in sys.modules:
        workbook, notebook = find_workbook(), f"notebooks/{CONTEXTUAL}.ipynb"
        restore = f'and delete it, then run:\n\n    {python} -m wordgeom init "{workbook or "."}"'
        if workbook and (workbook / ".git").exists() and (workbook / "lib" / "wordgeom").exists():
            restore = f'and run:\n\n    git -C "{workbook}" restore {notebook}'
        message += (
            "\nThen restart the kernel and run all the cells. Or, to get back the saved copy with "
            f"its outputs\n(and without any edits of yours), close this notebook {restore}"
        )
    raise MissingExtra(message)
