"""A space as one .npz file: plain arrays and a JSON header, with no pickle."""

import json
import zipfile
import zlib
from typing import Any

import numpy as np

from wordgeom.files import PathLike, atomic_write
from wordgeom.lsa.settings import Settings

FORMAT, VERSION = "wordgeom space", 1
ARRAYS = ("u", "weights", "singular_values", "counts")


class SpaceFileError(ValueError):
    """A file that cannot be opened as a space."""


def write(path: PathLike, fields: dict[str, Any]) -> None:
    header = {"format": FORMAT, "version": VERSION, "settings": fields["settings"].to_json()}
    header["words"] = fields["words"]
    arrays: dict[str, Any] = {name: [] if fields[name] is None else fields[name] for name in ARRAYS}
    with atomic_write(path) as file:
        np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)


def read(path: PathLike) -> dict[str, Any]:
    """The fields of the space in `path`. The archive's checksums catch a damaged file."""
    with open(path, "rb") as file:
        try:
            archive = np.lib.npyio.NpzFile(file, allow_pickle=False)
            header = json.loads(archive["header"].tobytes())
            if header["format"] == FORMAT and header["version"] > VERSION:
                raise SpaceFileError(
                    f"{path} was saved by a newer wordgeom (format {header['version']}; "
                    f"this one reads format {VERSION}). Upgrade wordgeom to open it."
                )
            if header["format"] != FORMAT:
                raise KeyError("format")
            fields: dict[str, Any] = {name: archive[name] for name in ARRAYS}
            fields["counts"] = fields["counts"] if fields["counts"].size else None
            settings = Settings.from_json(header["settings"])
            return fields | {"words": tuple(header["words"]), "settings": settings}
        except SpaceFileError:
            raise
        except (KeyError, TypeError) as error:
            raise SpaceFileError(f"{path} is not a space that wordgeom saved.") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError) as e:
            raise SpaceFileError(
                f"{path} is truncated or damaged, or is not a saved space. Build it again."
            ) from e
