"""The whole reproduction: the data, the notebooks, then the gallery, the site and the verdicts."""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import wordgeom as wg
from wordgeom.text import nltk_data
from wordgeom.text.embedding import known_share
from wordgeom.workbook.gallery import write_gallery
from wordgeom.workbook.notebooks import CONTEXTUAL, START, chapters, find_notebook, read_notebook
from wordgeom.workbook.run import run_notebook

Say = Callable[[str], None]


def reproduce(
    workbook: Path,
    only: Sequence[str] = (),
    contextual: bool = False,
    jobs: int | None = None,
    say: Say = print,
) -> None:
    """Run every notebook of the workbook and write up the results, or run just those in `only`."""
    paths = sorted({find_notebook(workbook, name) for name in only}) or chapters(workbook)
    if not paths:
        raise ValueError("notebooks/ holds none of the workbook. `wordgeom init .` puts it back.")
    kept = [path for path in paths if path.stem == CONTEXTUAL and not contextual]
    paths = [path for path in paths if path not in kept]
    if contextual and not all(map(find_spec, ("huggingface_hub", "onnxruntime", "tokenizers"))):
        raise ValueError(
            'Notebook 09 needs the contextual extra. In a clone: pip install ".[contextual]"'
        )

    _prepare(paths, say)
    for path in kept:
        say(f"{path.stem:<32} kept as it is; it downloads a model, so it runs with --contextual")
    # Notebook 00 shows what the others measured.
    asyncio.run(_run_all([path for path in paths if path.stem != START], jobs, say))
    asyncio.run(_run_all([path for path in paths if path.stem == START], jobs, say))
    if only:
        return

    from wordgeom.workbook.site import write_site  # slow to import

    say(f"\nFigures    {os.path.relpath(write_gallery(workbook))}")
    say(f"Site       {os.path.relpath(write_site(workbook))}")
    say(f"Scorecard:{_count_verdicts(workbook)}")


def _prepare(paths: list[Path], say: Say) -> None:
    """Download and build here what the notebooks use, so that no progress bar lands in one."""
    import_module("matplotlib.font_manager")  # on a new machine it lists the fonts, and says so
    cells = (cell for path in paths for cell in read_notebook(path).cells)
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    if any(name in code for name in ("rte(", "brown", "default_space")):
        for corpus in ("rte", "brown"):  # read directly, whichever corpus the space is built on
            nltk_data.locate(corpus)
    if "default_space" in code or "default_corpus" in code:
        say(f"The space: {wg.default_corpus().name}")
        space = wg.default_space(progress=True)
        if "rte(" in code:
            _check_vocabulary(known_share(space, wg.rte()["hypothesis"]), say)
    if "contextual_space(" in code and any(path.stem == CONTEXTUAL for path in paths):
        wg.contextual_space()


def _check_vocabulary(known: float, say: Say) -> None:
    say(f"It knows {known:.0%} of the words of the paper's hypotheses.")
    if known < 0.05:
        raise ValueError(
            "That is too few to repeat the experiments, which are in general English. To use "
            "this corpus on pairs of your own, see notebook 10 or `wordgeom build --help`."
        )


async def _run_all(paths: list[Path], jobs: int | None, say: Say) -> None:
    """Run them all, even if some fail, and then raise what went wrong."""
    if jobs is None and len(paths) > 1:
        from joblib import cpu_count  # unlike os, it knows a container's allowance

        jobs = min(2, cpu_count())
    free = asyncio.Semaphore(jobs or 1)

    async def run(path: Path) -> str:
        async with free:
            start = time.monotonic()
            try:
                await run_notebook(path)
            except (ValueError, OSError) as error:
                say(f"{path.stem:<32} failed")
                return str(error)
            say(f"{path.stem:<32} {time.monotonic() - start:3.0f} s")
            return ""

    if failures := list(filter(None, await asyncio.gather(*map(run, paths)))):
        raise ValueError(" | ".join(failures))


def _count_verdicts(workbook: Path) -> str:
    from wordgeom import claims

    card = claims.scorecard(workbook)
    if card.empty:
        return " no claims"
    return "".join(
        f"\n  {source}: " + ", ".join(f"{n} {name}" for name, n in verdicts.value_counts().items())
        for source, verdicts in card.groupby("source")["verdict"]
    )
