"""Where things are kept, and how a file is replaced without ever being half written."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PathLike = str | os.PathLike[str]


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once it is complete."""
    target = Path(path).resolve()
    if target.is_dir() or not target.parent.is_dir():
        raise ValueError(f"{path} must name a file in a folder that exists.")
    draft = target.with_name(f".wordgeom-{uuid.uuid4().hex}.part")
    with _writing_in(target.parent):
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)  # a private file stays private
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    """Writers share a lock on the folder, so one who is alone can clear what killed ones left."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError):  # Windows and some network drives have no such lock
            import fcntl

            stack.callback(os.close, lock := os.open(folder, os.O_RDONLY))
            with suppress(OSError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                for draft in folder.glob(".wordgeom-*.part"):
                    draft.unlink()
            fcntl.flock(lock, fcntl.LOCK_SH)
        yield


def cache_folder() -> Path:
    """The folder for built spaces and downloads: $WORDGEOM_CACHE, or the user's cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("WORDGEOM_CACHE") or user_cache_path("wordgeom")).expanduser()


def find_workbook(start: PathLike = ".") -> Path | None:
    """The workbook that holds `start`: the nearest folder with notebooks and published claims."""
    here = Path(start).resolve()
    for folder in (here, *here.parents):
        if (folder / "notebooks").is_dir() and (folder / "data" / "published").is_dir():
            return folder
    return None


def starter_folder() -> Path:
    """The notebooks and data that came with the package: in the wheel, or in the checkout."""
    package = Path(__file__).parent
    return package / "starter" if (package / "starter").is_dir() else package.parents[1]
