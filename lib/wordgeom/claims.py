"""The scorecard: what the papers say, what the notebooks measured, and the verdict.

Claims are listed in data/published/*.toml, a table to a claim, of one of four kinds:

    number      `published` is the figure as printed, in a string so that its rounding is known
    statement   something that holds, or does not, in each of several splits or models
    untestable  needs what only the authors had; `why` says what
    aim         one of this workbook's own targets: `at_least` or `at_most`

`headline = true` marks those that matter most. `scored = false` keeps off the scorecard one that
only checks the paper's arithmetic. `tolerance` is how far its value may differ between machines.
"""

import hashlib
import json
import os
import re
import sys
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wordgeom.files import PathLike, find_workbook, starter_folder

REPRODUCED, PARTLY, NOT, UNTESTABLE = "reproduced", "partly", "not reproduced", "not testable here"
MET, MISSED, UNMEASURED = "aim met", "aim missed", "not measured yet"
OURS = "this workbook"  # the source of what goes past the papers
RESULTS = "wordgeom_results"  # where, in an output's metadata, a card carries its measurements

Record = dict[str, Any]


def published(claim: str) -> float:
    """A number as its paper prints it, such as `published("olney_test_d_prime")`."""
    return float(_claim(claim, "number", "untestable")["published"])


def scorecard(workbook: PathLike = ".") -> pd.DataFrame:
    """A row for each claim, the headlines first: claim, published, measured, verdict, and more.

    By default, the results are those of the corpus in use: see `run_folder`.
    """
    if workbook != "." and not find_workbook(workbook):
        raise ValueError(f"{workbook} is not a workbook. `wordgeom init` makes one.")
    home = _home(workbook)
    run = run_folder(home) if workbook == "." and find_workbook() else home
    measured = read_results(run / "data" / "results")
    card = _table(listed_claims(home), measured)
    if len(card) and len(set(card["corpus"]) - {""}) > 1:  # some notebook was not run again
        card["measured"] += card["corpus"].map(lambda name: f" [{name}]" if name else "")
    return card


def run_folder(workbook: Path) -> Path:
    """Where a reproduction is kept: in the workbook or, for $WORDGEOM_CORPUS, under runs/."""
    if not (corpus := os.environ.get("WORDGEOM_CORPUS")):
        return workbook
    path = Path(corpus).expanduser().resolve()
    code = hashlib.sha256(bytes(path)).hexdigest()[:6]  # two corpora may have one name
    return workbook / "runs" / f"{path.stem.lstrip('.')}-{code}"


def read_results(folder: Path) -> dict[str, Record]:
    """What the files of a results folder hold, by claim."""
    return {
        key: record | {"notebook": path.stem}
        for path in sorted(folder.glob("*.json"))
        for key, record in json.loads(path.read_bytes()).items()
    }


def listed_claims(workbook: PathLike = ".") -> dict[str, Record]:
    """The tables of data/published/, by claim, each with its `source`."""
    claims: dict[str, Record] = {}
    for path in sorted((_home(workbook) / "data" / "published").glob("*.toml")):
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        source = tables.pop("source")
        claims |= {key: table | {"source": source} for key, table in tables.items()}
    return claims


class Results:
    """What one notebook measures. Its rows are shown by `save`, or as a `with` block ends.

    It writes no file: `wordgeom reproduce` takes the measurements from what was shown.
    """

    def __init__(self, notebook: str, corpus: str = "") -> None:
        """`corpus` names the corpus of the space, for a notebook whose results depend on it."""
        self.notebook = notebook
        self._corpus = {"corpus": corpus} if corpus else {}
        self._records: dict[str, Record] = {}

    def number(self, claim: str, value: float, interval: ArrayLike | None = None) -> None:
        """Our value for a number or an aim, with its 95% interval (low, high) if it has one."""
        _claim(claim, "number", "untestable", "aim")
        record: Record = {"value": _rounded(value)} if np.isfinite(value) else {}
        if record and interval is not None:
            record["interval"] = [_rounded(end) for end in np.asarray(interval)]
        self._records[claim] = record | self._corpus

    def sample(self, claim: str, values: ArrayLike) -> None:
        """A number measured many times: its mean, and the middle 95% as the interval."""
        sample = np.asarray(values, dtype=float)
        self.number(claim, sample.mean(), np.quantile(sample, [0.025, 0.975]))

    def statement(self, claim: str, holds: ArrayLike, of: str = "", note: str = "") -> None:
        """Whether a statement holds in each of several cases, named by `of` ("splits").

        Pass only the cases that could be measured. With none, the claim is not testable here.
        """
        _claim(claim, "statement")
        cases = np.asarray(holds)
        if cases.size and cases.dtype != bool:
            raise ValueError(f"Each case of {claim} must be True or False.")
        record = {"holds": int(cases.sum()), "cases": cases.size, "of": of or "cases", "note": note}
        self._records[claim] = (record if cases.size else {}) | self._corpus

    def save(self) -> "Card":
        """These rows of the scorecard."""
        claims = listed_claims()
        records = {
            key: record | {"verdict": verdict(claims[key], record)}
            for key, record in self._records.items()
            if claims[key].get("scored", True)
        }
        card = Card(_table({k: v for k, v in claims.items() if k in records}, records))
        card.records = records
        return card

    def __enter__(self) -> "Results":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, NameError):  # the block is folded away, so a traceback would puzzle
            print(f"To see the verdicts, run the cells above first: {error}.", file=sys.stderr)
            return True
        if error is None:
            from IPython.display import display

            display(self.save())
        return False


class Card:
    """Rows of the scorecard, shown in full: pandas would cut the claims short."""

    records: dict[str, Record] | None = None  # the measurements, if the rows are a notebook's own

    def __init__(self, rows: pd.DataFrame, *more: str) -> None:
        self.rows = rows.reindex(columns=["claim", "published", "measured", "verdict", *more])

    def __repr__(self) -> str:
        return self.rows.to_string(index=False)

    def _repr_mimebundle_(self, **_: Any) -> tuple[Record, Record]:
        return {}, {} if self.records is None else {RESULTS: self.records}

    def _repr_html_(self) -> str:
        html = self.rows.to_html(index=False, border=0, classes="scorecard")
        html = re.sub(f"<td>({NOT}|{MISSED})</td>", r"<td><b>\1</b></td>", html)
        return re.sub("<(t[dh])>", r'<\1 align="left" style="text-align:left">', html)


def verdict(claim: Record, measured: Record | None) -> str:
    """The workbook's one rule for saying whether a claim holds."""
    if claim["kind"] == "untestable":
        return UNTESTABLE
    if measured is None:
        return UNMEASURED
    if not measured.keys() & {"value", "holds"}:
        return UNTESTABLE
    if claim["kind"] == "statement":
        share = measured["holds"] / measured["cases"]
        yes, no = ("holds", "does not hold") if claim["source"] == OURS else (REPRODUCED, NOT)
        return yes if share >= 0.9 else PARTLY if share >= 0.5 else no
    value = measured["value"]
    if claim["kind"] == "aim":
        met = claim.get("at_least", -np.inf) <= value <= claim.get("at_most", np.inf)
        return MET if met else MISSED
    printed = float(claim["published"])
    low, high = measured.get("interval", (np.inf, -np.inf))
    as_printed = round(value, _decimals(claim["published"])) == printed
    return REPRODUCED if as_printed or low <= printed <= high else NOT


def _table(claims: dict[str, Record], measured: dict[str, Record]) -> pd.DataFrame:
    rows = {
        key: {
            "claim": claim["claim"],
            "published": _published_text(claim),
            "measured": _measured_text(claim, measured.get(key)),
            "verdict": verdict(claim, measured.get(key)),
            "source": claim["source"],
            "section": claim.get("section", ""),
            "notebook": measured.get(key, {}).get("notebook", ""),
            "corpus": measured.get(key, {}).get("corpus", ""),
            "headline": claim.get("headline", False),
        }
        for key, claim in sorted(claims.items(), key=lambda item: not item[1].get("headline"))
        if claim.get("scored", True)
    }
    return pd.DataFrame.from_dict(rows, orient="index")


def _published_text(claim: Record) -> str:
    if claim["kind"] == "aim":
        return f"aim ≥ {claim['at_least']}" if "at_least" in claim else f"aim ≤ {claim['at_most']}"
    if claim.get("published", "").isdigit():
        return f"{int(claim['published']):,}"
    return claim.get("published", "–" if claim["source"] == OURS else "yes")


def _measured_text(claim: Record, measured: Record | None) -> str:
    if measured is None:
        return claim.get("why", "")
    if not measured.keys() & {"value", "holds"}:
        return "this corpus lacks the words"
    if "holds" in measured:
        holds, cases, of, note = (measured[key] for key in ("holds", "cases", "of", "note"))
        count = f"in {holds:,} of {cases:,} {of}" if cases > 1 else "yes" if holds else "no"
        return f"{count}; {note}" if note else count

    def show(x: float) -> str:
        if "published" not in claim:
            return f"{x:.3g}"
        decimals = _decimals(claim["published"])
        return f"{x:,.{min(decimals + 1, max(decimals, 3)) if decimals else 0}f}"

    text = show(measured["value"])
    if "interval" in measured:
        text += " ({} to {})".format(*map(show, measured["interval"]))
    return f"{text}; {claim['why']}" if "why" in claim else text


def _decimals(printed: str) -> int:
    return len(format(Decimal(printed), "f").partition(".")[2])


def _rounded(value: float) -> float:
    # Six figures: the last bits of a sum differ between machines.
    return float(f"{value:.6g}")


def _home(start: PathLike) -> Path:
    return find_workbook(start) or starter_folder()


def _claim(key: str, *kinds: str) -> Record:
    claim = listed_claims().get(key)
    if claim is None or claim["kind"] not in kinds:
        raise ValueError(f"data/published/ lists no {kinds[0]} called {key!r}.")
    return claim
