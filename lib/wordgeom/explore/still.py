"""What an explorer leaves in a saved notebook: its inputs, picture and numbers as they stand."""

import base64
import os
from html import escape
from importlib.resources import files
from typing import Any

import numpy as np

from wordgeom.explore.scene import DEFAULT_SPACE, Control, Values
from wordgeom.explore.session import MIME, Session
from wordgeom.lsa.default import default_space
from wordgeom.lsa.space import Space
from wordgeom.text.datasets import default_corpus

STYLE = files(__package__).joinpath("picture.css").read_text(encoding="utf-8")
_ALONE = ":root{color-scheme:light dark}" + " ".join(STYLE.split("/* The rest")[0].split())

# JupyterLab shows an error for a widget whose kernel has gone. The still stands in for it.
_IN_PLACE_OF_THE_WIDGET = (
    "<style>.jp-OutputArea-child:has(> .lm-Panel.jp-OutputArea-output):not(:has(.wg-picture))"
    ":has(+ .jp-OutputArea-child .wg-still){display:none}"
    ".wg-still mark{color:inherit;background:#d55e0044}</style>"
)


def still(session: Session, space: Values | None) -> dict[str, Any]:
    """A MIME bundle. Its pictures are <img>, the one way that an untrusted notebook shows SVG."""
    scene, values, view = session.scene, session.values, session.view
    controls = [control for row in scene.controls(values) for control in row]
    inputs = [
        f"{'<br>' if c.kind == 'area' else ' · '}<b>{escape(c.label)}</b> {escape(shown)}"
        for c in controls
        if (shown := _shown(c, values.get(c.name, "")))
    ]
    if off := [word for word, on in scene.switches(values).items() if not on]:
        inputs.append(f"<br><b>Switched off</b> {escape(', '.join(off))}")
    dimmed = ";opacity:0.25" * session.stale
    pictures = "".join(
        f'<img alt="{escape(panel.alt)}" width="{panel.size[0]}" '
        f'style="max-width:100%;margin:0 6px 0 0{dimmed}" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(panel.svg(_ALONE).encode()).decode()}">'
        for panel in view.panels
    )
    listed = "".join(inputs).removeprefix(" · ")
    note = f"<p><i>{escape(view.note)}</i></p>" if view.note else ""
    public = scene.public and (space is None or space["name"] == "default")
    return {
        "text/html": f'<div class="wg-still wg-{scene.kind} mathjax_ignore tex2jax_ignore">'
        f"{_IN_PLACE_OF_THE_WIDGET}<p>{listed}</p>{note}<div>{pictures}</div>"
        f"<p>{view.words}</p></div>",
        "text/plain": " ".join(panel.alt for panel in view.panels),
        MIME: {
            "kind": scene.kind,
            "values": values,
            "space": space,
            "data": scene.saved_data(),
            "public": public,
        },
    }


def describe(space: Any) -> Values | None:
    """Which space it is, without a word of what it holds."""
    if space is None:
        return None
    if space is not DEFAULT_SPACE and not isinstance(space, Space):
        return {"name": "contextual"}
    if os.environ.get("WORDGEOM_CORPUS"):
        return {"name": "own"}
    if space is DEFAULT_SPACE:
        return {"name": "default", "dims": 300, "power": 0.0}
    if space.settings.corpus == default_corpus().name:
        default, power = default_space(progress=False), space.settings.power
        if space.words == default.words and np.array_equal(space.u, default.u[:, : space.dims]):
            return {"name": "default", "dims": space.dims, "power": power}
    return {"name": "own"}


def _shown(control: Control, value: Any) -> str:
    if control.kind == "check":
        return "yes" if value else "no"
    if control.options:
        unpicked = value in ("", -1)  # "your own", which the other inputs spell out
        return "" if unpicked else next((label for label, o in control.options if o == value), "")
    return f"{value:.10g}" if isinstance(value, float) else str(value)
