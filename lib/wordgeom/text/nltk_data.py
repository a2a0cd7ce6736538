"""Finding the corpora that NLTK distributes, and reading their files without NLTK."""

import os
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..files import cache_folder

COMMIT = "5db857e6f7df11eabb5e5665836db9ec8df07e28"
DOWNLOADS = f"https://raw.githubusercontent.com/nltk/nltk_data/{COMMIT}/packages/corpora/"
# Besides the environment and the home folder, NLTK keeps an nltk_data folder in one of these.
SYSTEM_FOLDERS = (
    [os.environ.get("APPDATA", "C:\\"), "C:\\", "D:\\", "E:\\"]
    if os.name == "nt"
    else ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
)
SHA256 = {
    "rte": "2f806ead4d53171601254747c3b7c97d758e63a6ef54e3c010a6d62885ab214a",
    "brown": "9b275f9b3b95d7bd66ccfb7cd259f445a13bbe5d1f4107aba09fd3e8364bafa6",
    "reuters": "9a59a43823f02a6e2777075c989a3dc454e4b6f68e0332ee3c0e8264075b62f5",
    "abc": "129bb6001beb828049a90a59b7dd3c2f0594a47012e48fc5177dfae38e658565",
    "state_union": "366c1dc82b2abf896f42b2ec50ba802a0141a29f75d29ca48a7a243ce5bfbe8d",
    "wordnet": "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59",
}


def locate(corpus: str) -> Path:
    """The folder or zip that holds a corpus. It is downloaded, once, if it is not installed."""
    roots = [Path(sys.prefix, "lib", "nltk_data")]
    roots += [Path(root) for root in os.environ.get("NLTK_DATA", "").split(os.pathsep) if root]
    usual = ["~", sys.prefix, f"{sys.prefix}/share", *SYSTEM_FOLDERS]
    for root in [*roots, *(Path(folder, "nltk_data") for folder in usual), cache_folder()]:
        for name in (corpus, f"{corpus}.zip"):
            if os.path.exists(found := root.expanduser() / "corpora" / name):
                return found
    return _download(corpus)


def _download(corpus: str) -> Path:
    import pooch

    name = f"{corpus}.zip"
    try:
        folder = cache_folder() / "corpora"
        return Path(
            pooch.retrieve(DOWNLOADS + name, SHA256[corpus], name, folder, progressbar=True)
        )
    except (OSError, ValueError) as error:
        cause = "its checksum is wrong" if "SHA256" in str(error) else type(error).__name__
        raise OSError(
            f"The {corpus} corpus is not installed, and its download failed ({cause}). Try again, "
            f"or put {DOWNLOADS}{name} in ~/nltk_data/corpora."
        ) from error


def contents(corpus: str, pattern: str) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of each file of a corpus whose name matches, in order of name."""
    place = locate(corpus)
    damaged = OSError(f"{place} is incomplete or damaged. Delete it, and it will be downloaded.")

    def matching(names: Iterable[str]) -> list[str]:
        if found := sorted(filter(re.compile(pattern).fullmatch, names)):
            return found
        raise damaged

    if place.is_dir():
        for name in matching(_walk(place)):
            with open(f"{place}/{name}", "rb", buffering=0) as file:
                yield name, file.read()
        return
    try:
        with zipfile.ZipFile(place) as archive:
            for name in matching(name.partition("/")[2] for name in archive.namelist()):
                yield name, archive.read(f"{corpus}/{name}")
    except zipfile.BadZipFile as error:
        raise damaged from error


def stamp(corpus: str) -> object:
    """What tells one copy of a corpus from another: the sizes of its files.

    Reuters' ten thousand articles are only counted, since every notebook waits for this.
    """
    place = locate(corpus)
    if not place.is_dir():
        return place.stat().st_size
    return sorted(
        (entry.name, len(os.listdir(entry)) if entry.is_dir() else entry.stat().st_size)
        for entry in os.scandir(place)
    )


def _walk(folder: str | Path, prefix: str = "") -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.is_dir():
            yield from _walk(entry.path, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name
