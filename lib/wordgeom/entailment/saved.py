"""Opening a model's file, of either kind."""

import json
from pathlib import Path

from wordgeom.entailment.features import Spaces, space_list
from wordgeom.entailment.grading import Grader
from wordgeom.entailment.model import FORMAT, VERSION, Model
from wordgeom.entailment.signature import check_signatures
from wordgeom.files import PathLike


def load_model(path: PathLike, space: Spaces | None = None) -> Model | Grader:
    """Open a saved model, with the space that it was fitted in. Any other space is refused."""
    damaged = ValueError(f"{path} is not a model that wordgeom saved, or is damaged.")
    try:
        fields = json.loads(Path(path).read_bytes())
    except ValueError as error:
        raise damaged from error
    try:
        if fields["format"] != FORMAT:
            raise damaged
        if fields["version"] > VERSION:
            raise ValueError(
                f"{path} was saved by a newer wordgeom (format {fields['version']}; this one reads "
                f"format {VERSION}). Upgrade wordgeom to open it."
            )
        grades = fields["kind"] == "grade"
        spaces = space_list(space, "paper" if grades else fields["features"])
        check_signatures(fields["spaces"], spaces, str(path))
        return Grader.from_json(fields, spaces[0]) if grades else Model.from_json(fields, space)
    except (KeyError, TypeError) as error:
        raise damaged from error
