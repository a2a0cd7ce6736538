"""The whole reproduction: the data, the notebooks, then the gallery, the site and the verdicts."""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

import wordgeom as wg
from wordgeom import claims
from wordgeom.files import find_workbook
from wordgeom.text import nltk_data
from wordgeom.text.embedding import known_share
from wordgeom.workbook.extra import require_contextual
from wordgeom.workbook.gallery import write_gallery
from wordgeom.workbook.keeping import keep_chapter
from wordgeom.workbook.notebooks import (
    CONTEXTUAL,
    START,
    chapters,
    find_notebook,
    read_notebook,
    write_notebook,
)
from wordgeom.workbook.run import ONE_THREAD, run_notebook

Say = Callable[[str], None]

# What a notebook can list in its metadata, as {"wordgeom": {"needs": [...], "seconds": 20}}.
NEEDS: dict[str, Callable[[], object]] = {
    "pairs": lambda: nltk_data.locate("rte"),
    "brown": lambda: nltk_data.locate("brown"),
    "space": lambda: wg.default_space(),
    "model": lambda: wg.rte_model(wg.default_space()),
    "contextual": lambda: wg.contextual_space(),
}


def reproduce(
    workbook: Path,
    only: Sequence[str] = (),
    contextual: bool = False,
    jobs: int | None = None,
    say: Say = print,
) -> None:
    """Run every notebook of the workbook and write up the results, or run just those in `only`."""
    if workbook.parent.name == "runs" and find_workbook(workbook.parent) == workbook.parents[1]:
        raise ValueError(f"This is a kept run. Reproduce from its workbook, {workbook.parents[1]}.")
    paths = sorted({find_notebook(workbook, name) for name in only}) or chapters(workbook)
    if not paths:
        raise ValueError("notebooks/ holds none of the workbook. `wordgeom init .` puts it back.")
    kept = [path for path in paths if path.stem == CONTEXTUAL and not contextual]
    paths = [path for path in paths if path not in kept]
    if contextual:
        require_contextual()

    about = {path: read_notebook(path).metadata.get("wordgeom", {}) for path in paths}
    needs = {need for path in paths for need in about[path].get("needs", ())}
    _prepare(needs, say)
    home = claims.run_folder(workbook)
    if home != workbook and set(paths) & set(chapters(workbook)):
        say(f"This corpus's run is kept apart, in {os.path.relpath(home)}")
    for path in kept:
        say(f"{path.stem:<32} not run; it downloads a model, so it runs with --contextual")
    paths.sort(key=lambda path: -about[path].get("seconds", 0))  # so that none is left to the end
    with _site_ahead() if "model" in needs and home == workbook and not only else nullcontext():
        # Notebook 00 shows what the others measured.
        asyncio.run(_run_all([path for path in paths if path.stem != START], workbook, jobs, say))
        asyncio.run(_run_all([path for path in paths if path.stem == START], workbook, jobs, say))
    if only or not paths:
        return

    from wordgeom.workbook.site import write_site  # slow to import

    say(f"\nFigures    {os.path.relpath(write_gallery(home))}")
    say(f"Site       {os.path.relpath(write_site(home, say=say))}")
    say(f"Scorecard:{_count_verdicts(home)}")


def _prepare(needs: set[str], say: Say) -> None:
    """Download and build here, once and in sight, what the notebooks would each wait for."""
    import_module("matplotlib.font_manager")  # on a new machine it lists the fonts, and says so
    if "space" in needs:
        say(f"The space: {wg.default_corpus().name}")
    for name, get in NEEDS.items():
        if name in needs:
            get()
    if {"space", "pairs"} <= needs and os.environ.get("WORDGEOM_CORPUS"):
        _check_vocabulary(known_share(wg.default_space(), wg.rte()["hypothesis"]), say)


@contextmanager
def _site_ahead() -> Iterator[None]:
    """If this fails, writing the site does the same work, and says what is wrong."""
    command = [sys.executable, "-m", "wordgeom.workbook.live.ahead"]
    with subprocess.Popen(command, env=os.environ | ONE_THREAD, stderr=subprocess.DEVNULL) as ahead:
        try:
            yield
            ahead.wait()
        finally:
            ahead.kill()


def _check_vocabulary(known: float, say: Say) -> None:
    say(f"It knows {known:.0%} of the words of the paper's hypotheses.")
    if known < 0.05:
        raise ValueError(
            "That is too few to repeat the experiments, which are in general English. To use "
            "this corpus on pairs of your own, see notebook 10 or `wordgeom build --help`."
        )


async def _run_all(paths: list[Path], workbook: Path, jobs: int | None, say: Say) -> None:
    """Run them all, even if some fail, and then raise what went wrong."""
    if jobs is None and len(paths) > 1:
        from joblib import cpu_count  # unlike os, it knows a container's allowance

        jobs = min(2, cpu_count())
    free = asyncio.Semaphore(jobs or 1)

    async def run(path: Path) -> str:
        async with free:
            start = time.monotonic()
            try:
                changes = await _run_and_store(path, workbook)
            except (ValueError, OSError) as error:
                say(f"{path.stem:<32} failed")
                return str(error)
            say(f"{path.stem:<32} {time.monotonic() - start:3.0f} s")
            for change in changes:
                say(f"  {change}")
            return ""

    if failures := list(filter(None, await asyncio.gather(*map(run, paths)))):
        raise ValueError(" | ".join(failures))


async def _run_and_store(path: Path, workbook: Path) -> list[str]:
    """Only a chapter's figures and results are kept. Returns the verdicts that changed."""
    if path in chapters(workbook):
        return keep_chapter(await run_notebook(path, keep=True), path.name, workbook)
    write_notebook(path, await run_notebook(path))
    return []


def _count_verdicts(workbook: Path) -> str:
    card = claims.scorecard(workbook)
    if card.empty:
        return " no claims"
    return "".join(
        f"\n  {source}: " + ", ".join(f"{n} {name}" for name, n in verdicts.value_counts().items())
        for source, verdicts in card.groupby("source")["verdict"]
    )
